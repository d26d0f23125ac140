package journal

import (
	"slices"
	"strings"
	"testing"

	"browser-gateway/engines/browser/step"
)

func TestStableWordsLeaveOutWhatMayVary(t *testing.T) {
	for _, c := range []struct {
		line, want string
		countsVary bool
	}{
		{"Order 58213 was placed at 12:03 pm.", "was placed at", false},
		{"Your booking code is KXQW and is confirmed", "Your booking code is", false},
		{"Saved on 31 December 2026 by the editor", "by the editor", false},
		{"Thanks! Reference 3f2a9c1e-77aa-4d1c-9a51-0c1f2e3d4b5a", "Thanks! Reference", false},
		{"#12 opened 3 minutes ago by root", "opened", false},
		{"Room 4021 is booked for ada7@example.com, since 2026-12-31T04:00:00Z", "is booked for ada7@example.com, since", false},
		{"Signed in as [secret:USER]", "Signed in as", false},
		{"Total: 42", "Total: 42", false},
		{"42", "42", false},
		{"[3]:", "", false},
		{"Untitled2.ipynb", "", false},
		{"3 notes in the archive", "notes in the archive", true},
		{"You pay $12.50", "You pay $12.50", true},
		{"You may leave the market", "You may leave the market", false},
		{"注文 58213 を受け付けました", "を受け付けました", false},
	} {
		if got := stableWords(c.line, []string{"ada7@example.com"}, c.countsVary); got != c.want {
			t.Errorf("%q gives %q, want %q", c.line, got, c.want)
		}
	}
}

func TestStablePath(t *testing.T) {
	for address, want := range map[string]string{
		"http://a.example": "/",
		"http://a.example/api/v2/issues/17/comments?at=3": "/api/v2/issues/*/comments",
		"http://a.example/app#/rooms/9?tab=x":             "/app#/rooms/*",
		"http://a.example/repos/plan%202#top":             "/repos/plan%202",
		"http://a.example/lab/tree/Untitled.ipynb":        "/lab/tree/*",
	} {
		if got := StablePath(address, []string{"plan 2"}); got != want {
			t.Errorf("%s gives %s, want %s", address, got, want)
		}
	}
}

func TestNewTextGoesToTheLatestAction(t *testing.T) {
	var j Journal
	see := func(lines ...string) { j.Saw(lines, "", strings.Clone) }
	j.Add(Entry{Step: step.Step{Do: "navigate"}})
	see("# Notes", `button "Save" [e1]`, "Edited at 10:01")
	j.Add(Entry{Step: step.Step{Do: "click"}})
	see("# Notes", `button "Save" [e2] focused`, "Edited at 10:02", "Loading the list", "Draft saved")
	j.Add(Entry{Step: step.Step{Do: "wait"}})
	see("# Notes", `button "Save" [e2]`, "Edited at 10:02", `link "Undo" [e3]`, "One note")

	got, want := j.Entries[1].Appeared, []Text{{"One note", Plain, false}, {"Undo", ControlName, false}, {"Draft saved", Outcome, true}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAJournalSaysThatItIsFull(t *testing.T) {
	var j Journal
	j.Add(Entry{Step: step.Step{Do: "fill", Value: strings.Repeat("x", MaxBytes+1)}})
	j.Add(Entry{Step: step.Step{Do: "click"}})
	if !j.Overflowed || len(j.Entries) > 0 {
		t.Errorf("it holds %d entries after a gap", len(j.Entries))
	}
}
