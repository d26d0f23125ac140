package extract

import "testing"

func TestAnEmptyListIsNoResultsOnlyByItself(t *testing.T) {
	for reply, want := range map[string]int{
		`{"post": {"title": "Hi"}, "comments": []}`:                          1,
		`{"post": {"title": "Hi", "tags": []}, "comments": [], "count": 0}`:  1,
		`{"name": "left-pad", "tags": []}`:                                   1,
		`{"count": 0, "period": "day", "source": "forum", "topics": []}`:     0,
		`{"title": "Hot", "items": []}`:                                      0,
		`{"data": {"kind": "list", "rows": []}, "paging": {"order": "new"}}`: 0,
	} {
		if got := len(Reply([]byte(reply)).Items); got != want {
			t.Errorf("%s has %d records, not %d", reply, got, want)
		}
	}
}
