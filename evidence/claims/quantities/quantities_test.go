package quantities

import (
	"math"
	"testing"
	"unicode/utf8"
)

func only(t *testing.T, text string) Quantity {
	t.Helper()
	found := Point.Parse(text)
	if len(found) != 1 {
		t.Fatalf("%q holds %d quantities, want 1: %+v", text, len(found), found)
	}
	return found[0]
}

func TestCompare(t *testing.T) {
	for want, pairs := range map[Relation][][2]string{
		Entails: {
			{"1200", "1,200"}, {"1.2k", "1,200"}, {"1,200.50", "1.200,50"}, {"twelve", "12"}, {"two hundred and five", "205"},
			{"$1.2 billion", "1,200 million dollars"}, {"€5", "5 EUR"}, {"14 percent", "14%"}, {"1 minute", "60 seconds"}, {"2 TB", "2000 GB"},
			{"$20/mo", "$20 per month"}, {"more than 100", "150"}, {"fewer than 10", "nine"}, {"at least 5", "5 or more"}, {"3rd", "third"},
			{"5 March 2024", "2024-03-05"}, {"March 2024", "March 5th, 2024"}, {"the 1990s", "1994"}, {"before 2020", "June 2019"},
			{"v2.1", "version 2.1.0"}, {"1억 2천만 원", "120,000,000원"}, {"2023년", "2023년 3월 5일"}, {"47 years", "aged 47"},
		},
		Roughly: {{"about 100", "98"}, {"1.2 million", "1,230,000"}, {"version 3", "version 3.2"}},
		Open:    {{"150", "more than 100"}, {"5 March 2024", "March 2024"}, {"$20 per month", "$20"}, {"v2.0.0", "v2.0.0-rc1"}},
		Conflicts: {
			{"1,200", "1,300"}, {"$5", "€5"}, {"16 GB", "16 MB"}, {"5", "-5"}, {"$20 per year", "$20 per month"}, {"more than 100", "100"},
			{"up to 200", "up to 100"}, {"Python 3.1", "Python 3.10"}, {"6 March 2024", "5 March 2024"}, {"after 2020", "2019"}, {"5%", "5 percentage points"},
		},
		Unrelated: {{"5 kg", "7 km"}, {"March 2024", "$12"}, {"2024", "12"}},
	} {
		for _, pair := range pairs {
			if got := Compare(only(t, pair[0]), only(t, pair[1])); got != want {
				t.Errorf("Compare(%q, %q) = %d, want %d", pair[0], pair[1], got, want)
			}
		}
	}
}

func TestNamesAreNotNumbers(t *testing.T) {
	for _, text := range []string{"H100", "2FA", "one of them", "it may rain", "utf8"} {
		if found := Point.Parse(text); len(found) > 0 {
			t.Errorf("Parse(%q) = %+v", text, found)
		}
	}
}

func TestRangeSharesItsUnit(t *testing.T) {
	found := Point.Parse("10–20 ms")
	if len(found) != 2 || found[0].Unit != "time" || !same(found[0].Value, 0.01) || found[0].Role != From || found[1].Role != To {
		t.Errorf("got %+v", found)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"from $1,200.50 to €1.2k/mo", "between 10 and 20 ms", "March 5th, 2024 or 2024-03-05T10:00Z", "v1.2.3-rc1+", "1억 2천만 원 이상",
		"twenty-first century", "−5 °C", "the 1990's", "31/12/1999", "aged 47", "\xff1\xc2",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, q := range Point.Parse(text) {
			if q.Start < end || q.End <= q.Start || q.End > len(text) {
				t.Fatalf("%+v overlaps its neighbour or leaves the text", q)
			}
			if end = q.End; utf8.ValidString(text) && !utf8.ValidString(text[q.Start:q.End]) {
				t.Errorf("%+v cuts a character", q)
			}
			if math.IsNaN(q.Value) || math.IsInf(q.Value, 0) {
				t.Errorf("%+v is no number", q)
			}
			if relation := Compare(q, q); relation == Conflicts {
				t.Errorf("%+v conflicts with itself", q)
			}
		}
	})
}
