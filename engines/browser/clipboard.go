package browser

import (
	"context"

	"browser-gateway/engines/browser/driver"
)

// copied is what a page last put on the clipboard, as its script tells with any reply.
type copied struct {
	Text string
	From string // all the text of which a selection was part
}

// clipboard never reads the system's, which may hold anything of the user's.
func (r *run) clipboard(ctx context.Context, _ Step) (outcome, error) {
	t := r.tab
	err := t.eachFrame(ctx, "", 0, func(ctx context.Context, frame driver.Frame) ([]int, error) {
		var found surveyed
		err := t.ask(ctx, frame, "awaitCopy", nil, &found)
		return found.Frames, err
	})
	switch last := t.window.clipboard; {
	case err != nil:
		return outcome{}, err
	case last == nil:
		return r.report("the page has copied nothing"), nil
	case r.redactor.Holds(last.From):
		return r.report("what was copied is withheld, since it may be part of a secret"), nil
	default:
		return r.report(last.Text), nil
	}
}
