package engines

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestOperandsBindByNameThenByOrder(t *testing.T) {
	for given, want := range map[string]string{
		`["go", "3"]`:               `{"count":"3","query":"go"}`,
		`["3", "query=a=b"]`:        `{"count":"3","query":"a=b"}`,
		`["https://a.example?x=1"]`: `{"query":"https://a.example?x=1"}`,
		`{"count": 3}`:              `{"count":3}`,
		`["qeury=go"]`:              `did you mean "query"`,
		`{"cuont": 3}`:              `did you mean "count"`,
		`["a", "b", "c"]`:           `no place for "c"`,
		`["query=a", "query=b"]`:    `twice`,
	} {
		var operands Operands
		if err := json.Unmarshal([]byte(given), &operands); err != nil {
			t.Fatal(err)
		}
		bound, err := operands.Bind([]string{"query", "count"})
		got, _ := json.Marshal(bound)
		if err != nil {
			got = []byte(err.Error())
		}
		if !strings.Contains(string(got), want) {
			t.Errorf("%s: got %s, want %s", given, got, want)
		}
	}
}

func TestOperandsAsPeopleTypeThem(t *testing.T) {
	for list, want := range map[string]string{
		"E=mc2":             "E=mc2,",
		"E=mc2 top":         "E=mc2,top",
		"PATH=/bin":         "PATH=/bin,",
		"--force sort=new":  "--force,new",
		"boats --sort top":  "boats,top",
		"--sort=top boats":  "boats,top",
		"boats --order top": `args has no "order"`,
		"boats --sort":      "--sort has no value",
		"qeury=boats":       `did you mean "query"`,
		"lang=en boats":     `args has no "lang"`,
	} {
		bound, err := Operands{List: strings.Fields(list)}.Bind([]string{"query", "sort"})
		if got := OperandText(bound["query"]) + "," + OperandText(bound["sort"]); err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %s, %v", list, got, err)
		}
	}
}
