package browser

import (
	"cmp"
	"context"
	"strconv"
	"unicode/utf8"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/browser/step"
)

// watchedState is how a step's target stands, while other steps work on it or on what it opens.
type watchedState struct {
	Gone   bool
	Ref    int
	Span   span
	Value  string // the text that it shows
	Editor int    // the ref of the field that has the focus

	EditsInside bool // that field is inside it
}

func (r *run) watched(ctx context.Context, a *aim) (state watchedState, err error) {
	if err = r.tab.ask(ctx, a.frame, "watchedState", nil, &state); err == nil && state.Gone {
		err = engines.Errorf(engines.CodeInputRejected, "the control left the page before it could be read back").WithHint("look at it with view=snapshot")
	}
	return state, err
}

// openCell starts the editor of a grid's cell with the first of some steps that does it.
func (r *run) openCell(ctx context.Context, a *aim, openers ...Step) (total outcome, editor string, err error) {
	if err := r.tab.ask(ctx, a.frame, "watchTarget", nil, nil); err != nil {
		return total, "", err
	}
	cell := watchedState{Ref: a.Ref}
	for _, opener := range openers {
		opener.Target = refTarget(cell.Ref)
		o, err := r.handler(opener.Do)(ctx, opener)
		if total = total.then(o); err != nil {
			return total, "", err
		}
		if o.leaves() {
			break
		}
		if cell, err = r.watched(ctx, a); err != nil || cell.Editor != 0 {
			return total, refTarget(cell.Editor), err
		}
	}
	return total, "", notTaken("nothing was entered, since the cell opened no editor")
}

// fillCell edits a grid's cell, and reads back what it shows once the edit is committed.
func (r *run) fillCell(ctx context.Context, a *aim, s Step) (outcome, error) {
	if r.redactor.Redact(a.Value) == s.Value {
		return noChangeNeeded, r.tab.abandon(ctx, a.frame)
	}
	total, editor, err := r.openCell(ctx, a, Step{Do: "double_click"}, Step{Do: "press", Value: "F2"})
	if err != nil {
		return total, err
	}
	o, err := r.fill(ctx, Step{Do: s.Do, Target: editor, Value: s.Value})
	total = total.then(o)
	ending := "Enter"
	if err != nil {
		ending = "Escape"
	}
	o, ended := r.press(ctx, Step{Do: "press", Value: ending})
	if total = total.then(o); err != nil || ended != nil || o.leaves() {
		return total, cmp.Or(err, ended)
	}
	cell, err := r.watched(ctx, a)
	shown := r.redactor.Redact(cell.Value)
	switch {
	case err != nil:
		total.detail = "not read back, since its row was drawn anew"
	case cell.EditsInside || shown != s.Value && !isFormatted(shown, s.Value):
		return total, notTaken("the cell does not show the text afterwards; it shows").Quoting(strconv.Quote(r.redactor.Clip(cell.Value, 200)))
	}
	return total, ignoring(err, engines.CodeInputRejected)
}

// typeInCell lets the first key start the cell's editor, which may take a moment, and types the rest there.
func (r *run) typeInCell(ctx context.Context, a *aim, s Step) (outcome, error) {
	_, size := utf8.DecodeRuneInString(s.Value)
	if _, err := step.ParseChord(s.Value[:size]); err != nil || config.SecretPlaceholder.MatchString(s.Value) {
		return outcome{}, engines.Errorf(engines.CodeTargetUnsuitable, "this text cannot start a cell's editor").WithHint("use fill")
	}
	total, editor, err := r.openCell(ctx, a, Step{Do: "press", Value: s.Value[:size]})
	if err != nil || size == len(s.Value) {
		return total, err
	}
	o, err := r.typeText(ctx, Step{Do: s.Do, Target: editor, Value: s.Value[size:]})
	return total.then(o), err
}
