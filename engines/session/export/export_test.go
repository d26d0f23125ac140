package export

import (
	"strings"
	"testing"

	"browser-gateway/engines"
	"browser-gateway/engines/browser/journal"
	"browser-gateway/engines/browser/step"
)

const start = "https://shop.example/"

// entries reads sentences, each with the status of its POST /orders after an arrow.
func entries(t *testing.T, sentences ...string) (all []journal.Entry) {
	t.Helper()
	for _, sentence := range sentences {
		text, status, _ := strings.Cut(sentence, " → ")
		s, err := step.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		e := journal.Entry{Step: s, URL: start, Focused: status == "focus"}
		if code := map[string]int{"201": 201, "422": 422}[status]; code != 0 {
			e.Requests = []journal.Request{{Endpoint: "POST /orders", Status: code, Writes: true}}
		}
		all = append(all, e)
	}
	return all
}

func TestTrialAndErrorIsLeftOut(t *testing.T) {
	const open = "navigate " + start
	for want, sentences := range map[string][]string{
		"fill Qty with 3; click Order":                   {"fill Qty with x", "click Order → 422", "wait for Sorry", "fill Qty with 3", "click Order → 201"},
		"fill Qty with 4; click Order":                   {"click Large", "fill Qty with 4", "click Order → 422", open, "fill Qty with 4", "click Order → 201"},
		"click Order":                                    {"reload", open, "click Order → 422"},
		"click Add; reload":                              {"click Add", "reload"},
		"click Order; reload; click Order":               {"click Order → 201", "click Order → 422", "reload", "click Order → 201"},
		"click Note; type Hello; fill Name with Ada":     {"click Note → focus", "type Hello", "click Name → focus", "fill Name with Ada"},
		"emulate dark; click Large; reload; click Order": {"emulate dark", "click Large", "click Order → 422", "reload", "click Order → 201"},
	} {
		var got []string
		for _, e := range tidied(entries(t, append([]string{open}, sentences...)...))[1:] {
			got = append(got, e.Sentence())
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q gives %q, want %q", sentences, got, want)
		}
	}
}

func TestATaskFile(t *testing.T) {
	j := &journal.Journal{Entries: entries(t, "navigate "+start, "navigate "+start+"cart?step=1", "wait for target Pay", "wait 300",
		`fill "Pay with card" with {{secret:card}}`, "click Order → 422")}
	file, err := Task(j, "no", "work")
	for _, want := range []string{
		"BROWSER_GATEWAY_SECRET_CARD_HOSTS", "add a check", "profile: work", "url: " + start, "- navigate /cart?step=1\n  - expect target Pay\n  - wait 300\n",
		`{do: fill, target: Pay with card, value: '{{secret:card}}'}`, "request POST /orders 422 # the server refused",
	} {
		if err != nil || !strings.Contains(string(file), want) {
			t.Errorf("%v; no %q in:\n%s", err, want, file)
		}
	}
}

func TestNoTaskIsWrittenThatCouldNotFailOrRun(t *testing.T) {
	long := entries(t, "navigate "+start, "click Order → 201")
	for range engines.MaxSteps {
		long = append(long, long[1])
	}
	for name, c := range map[string]struct {
		journal.Journal
		engines.Code
	}{
		"empty":      {journal.Journal{}, engines.CodeSilentZero},
		"no check":   {journal.Journal{Entries: entries(t, "navigate "+start, "click Order")}, engines.CodeSilentZero},
		"too long":   {journal.Journal{Entries: long}, engines.CodeTooLarge},
		"overflowed": {journal.Journal{Entries: long[:2], Overflowed: true}, engines.CodeTooLarge},
	} {
		if file, err := Task(&c.Journal, "s", ""); !engines.HasCode(err, c.Code) {
			t.Errorf("%s: %v\n%s", name, err, file)
		}
	}
}
