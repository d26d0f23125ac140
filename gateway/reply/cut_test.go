package reply

import (
	"strings"
	"testing"

	"browser-gateway/engines"
	"browser-gateway/evidence/page"
)

func TestABoundInBytesHoldsInAnyScriptAndLosesNothing(t *testing.T) {
	whole := strings.Repeat("The ferry leaves. ", 300) + strings.Repeat("여객선이 출발합니다. ", 300)
	cursors, budget, result := CursorsInMemory(), Budget{Chars: 5000, Items: 5, Bytes: 1000}, new(Result)
	cursors.Cut(result, Content{Sections: []Section{TextSection(page.Text{Body: whole})}}, nil, budget)
	for got := result.Content; got != whole; got += result.Content {
		if len(result.Content) > budget.Bytes+2 || result.Truncated == nil {
			t.Fatalf("%d bytes came after %d, with %v", len(result.Content), len(got), result.Truncated)
		}
		args := engines.Args{}
		args.Set("cursor", result.Truncated.Cursor)
		var err error
		if result, err = cursors.Resume(t.Context(), args, budget); err != nil {
			t.Fatal(err)
		}
	}
}
