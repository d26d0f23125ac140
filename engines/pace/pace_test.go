package pace

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"browser-gateway/engines"
)

func brief(t *testing.T) context.Context {
	ctx, stop := context.WithTimeout(t.Context(), 20*time.Second)
	t.Cleanup(stop)
	return ctx
}

func TestATurnHoldsForAnotherProcess(t *testing.T) {
	dir := t.TempDir()
	if err := (&Schedule{Dir: dir}).Wait(brief(t), "a.example:8080", time.Minute); err != nil {
		t.Fatal(err)
	}
	other := &Schedule{Dir: dir}
	if err := other.Wait(brief(t), "a.example:8080", time.Minute); !engines.HasCode(err, engines.CodeRateLimited) {
		t.Errorf("the second request got %v", err)
	}
	if err := other.Wait(brief(t), "b.example", time.Minute); err != nil {
		t.Errorf("another service got %v", err)
	}
}

func TestRestsDoubleUntilAnAnswer(t *testing.T) {
	s := &Schedule{Dir: t.TempDir()}
	restAfterRefusal := func() string {
		s.update(t.Context(), "a", func(r *record) { r.RestUntil = time.Time{} })
		s.Refused(t.Context(), "a", engines.CodeChallenge, 20*time.Minute+30*time.Second)
		err := engines.AsError(s.Wait(t.Context(), "a", 0))
		if err == nil || err.Code != engines.CodeChallenge {
			t.Fatalf("got %v", err)
		}
		return strings.TrimPrefix(err.Hint, "call again in ")[:2]
	}
	first, second := restAfterRefusal(), restAfterRefusal()
	s.Answered(t.Context(), "a")
	if third := restAfterRefusal(); first != "20" || second < "40" || third != "20" {
		t.Errorf("it rested for %s, %s and %s minutes", first, second, third)
	}
}

func TestAFolderThatCannotBeWrittenStillPaces(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	s := &Schedule{Dir: filepath.Join(file, "pace")}
	if first, second := s.Wait(brief(t), "a", time.Minute), s.Wait(brief(t), "a", time.Minute); first != nil || second == nil {
		t.Errorf("got %v, then %v", first, second)
	}
}
