package browser

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"browser-gateway/config"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/engines/browser/step"
)

// entry readies a field for text, and gives the text with its secrets filled in.
func (r *run) entry(ctx context.Context, s Step) (a *aim, text string, err error) {
	hasSecret := !r.verbatim && config.SecretPlaceholder.MatchString(s.Value)
	if a, err = r.aim(ctx, s.Target, intent{Step: s.Do, Mask: hasSecret || r.redactor.Holds(s.Value)}); err != nil {
		return nil, "", err
	}
	if err = r.permitEntry(a); err != nil {
		return nil, "", err
	}
	a.takesSecret = hasSecret
	if r.verbatim {
		return a, s.Value, nil
	}
	text, err = r.expand(s.Value, a.origin, strings.Clone)
	if a.Secret != "" && !hasSecret && worthHiding(text) {
		r.redactor.Add("typed", text)
	}
	if a.Secret == "" {
		const remembered = 500
		typed := r.session.typed
		r.session.typed = slices.Concat(typed[max(len(typed)-remembered+1, 0):], []string{s.Value})
	}
	return a, text, err
}

func (r *run) fill(ctx context.Context, s Step) (outcome, error) {
	a, text, err := r.entry(ctx, s)
	if err != nil {
		return outcome{}, err
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if !a.takesSecret {
		a.plain = text
	}
	var o outcome
	switch {
	case a.Kind == codeEditor:
		return r.fillCode(ctx, a, text)
	case a.Kind == drawnRange:
		return r.fillRange(ctx, a, s.Value)
	case a.Kind == nativeSlider:
		return r.fillSlider(ctx, a, s.Value)
	case a.Kind == gridCell:
		return r.fillCell(ctx, a, s)
	case a.Value == text && (!a.Masked || a.plain == ""): // or it would confirm a guess
		return noChangeNeeded, r.tab.abandon(ctx, a.frame)
	case a.Direct:
		o, err = r.perform(ctx, a, map[string]string{"value": text})
	case text == "":
		o, err = r.send(ctx, a, stroke("Delete")...)
	case a.takesSecret:
		o, err = r.act(ctx, a.frame, func(ctx context.Context) error { return r.tab.insertSecret(ctx, a, text, false) })
	default:
		o, err = r.send(ctx, a, insertion(text, a.WantsKeys)...)
	}
	if a.Commits && err == nil && !o.leaves() {
		entered := o
		o, err = r.act(ctx, a.frame, func(ctx context.Context) error { return r.tab.askIn(ctx, a.place, "commit", nil, nil) })
		o.sentRequest = o.sentRequest || entered.sentRequest
	}
	state := r.readBack(ctx, a, o, err)
	if a.Masked && state != nil && state.Value == text && (o.effect == none || o.effect == focused) {
		o = outcome{effect: changed}
	}
	switch {
	case state == nil || state.Value == text:
		return o, explainRefusal(query{}, err)
	case isFormatted(state.Value, text):
		o.satisfied = true
		return o, nil
	}
	return o, r.notHeld(a, state.Value)
}

// insertion enters text at once. A field that makes its suggestions when a key is pressed gets the last character as one.
func insertion(text string, endsInKey bool) []driver.Input {
	last, size := utf8.DecodeLastRuneInString(text)
	if !endsInKey || !unicode.IsGraphic(last) {
		return []driver.Input{{Kind: driver.InsertText, Text: text}}
	}
	if size == len(text) {
		return stroke(text)
	}
	return append(insertion(text[:len(text)-size], false), stroke(string(last))...)
}

func (r *run) typeText(ctx context.Context, s Step) (outcome, error) {
	a, text, err := r.entry(ctx, s)
	if err == nil && a.Kind == gridCell {
		return r.typeInCell(ctx, a, s)
	}
	act := r.actOn
	if err == nil && strings.ContainsAny(text, "\r\n") {
		if a.Suggests && strings.ContainsAny(s.Value, "\r\n") {
			return r.typeLines(ctx, s)
		}
		act, err = r.actByKeys, r.permit(a, a.OnEnter...)
	}
	if err != nil {
		return outcome{}, err
	}
	o, err := act(ctx, a, func(ctx context.Context) error {
		if !a.takesSecret {
			return r.tab.input(ctx, a, keystrokes(text)...)
		}
		secret := strings.TrimRight(text, "\r\n")
		if err := r.tab.insertSecret(ctx, a, secret, true); err != nil || secret == text {
			return err
		}
		return r.tab.input(ctx, a, keystrokes(text[len(secret):])...)
	})
	if o.effect == focused { // it had the focus already, and took none of the text
		return outcome{effect: none, detail: "the field took none of the text"}, err
	}
	switch state := r.readBack(ctx, a, o, err); {
	case state == nil || strings.ContainsAny(text, "\r\n"): // Enter may have sent the text on its way
	case state.FocusLeftFor != "": // as the boxes of a code pass it along
		o.detail = "the focus moved on to " + state.FocusLeftFor
	case dropsKeys(state.Value, text):
		return o, r.notHeld(a, state.Value)
	}
	return o, err
}

func keystrokes(text string) (events []driver.Input) {
	for _, c := range strings.ReplaceAll(text, "\r\n", "\n") {
		switch {
		case c == '\n' || c == '\r':
			events = append(events, stroke("Enter")...)
		case c >= ' ' && c <= '~':
			events = append(events, stroke(string(c))...)
		default:
			events = append(events, driver.Input{Kind: driver.InsertText, Text: string(c)})
		}
	}
	return events
}

// insertSecret hands text to the very document whose origin was judged. Real keys would go to whichever frame had the focus by then.
func (t *tab) insertSecret(ctx context.Context, a *aim, text string, byKeys bool) error {
	return t.askIn(ctx, a.place, "insertSecret", map[string]any{"text": text, "byKeys": byKeys}, nil)
}

// typeLines makes each Enter a press of its own, so that it is judged by the suggestion that it would take.
func (r *run) typeLines(ctx context.Context, s Step) (o outcome, err error) {
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(s.Value)) {
		text, hasEnter := strings.CutSuffix(line, "\n")
		if text != "" {
			if o, err = r.typeText(ctx, Step{Do: s.Do, Target: s.Target, Value: text}); err != nil {
				return o, err
			}
			s.Target = "" // it has the focus, and its name may have changed
		}
		if hasEnter {
			entered, err := r.press(ctx, Step{Do: "press", Target: s.Target, Value: "Enter"})
			if err != nil {
				return entered, err
			}
			if entered.effect != none || o.effect == "" {
				o = entered
			}
		}
	}
	return o, nil
}

// stroke presses keys in order and lets go in reverse.
func stroke(keys ...string) []driver.Input {
	var events []driver.Input
	for _, key := range keys {
		events = append(events, driver.Input{Kind: driver.KeyDown, Text: key})
	}
	for _, key := range slices.Backward(keys) {
		events = append(events, driver.Input{Kind: driver.KeyUp, Text: key})
	}
	return events
}

func (r *run) press(ctx context.Context, s Step) (outcome, error) {
	keys, err := step.ParseChord(s.Value)
	if err != nil {
		return outcome{}, err
	}
	return r.pressKeys(ctx, s.Target, keys, 1)
}

// pressKeys presses a chord, some times over.
func (r *run) pressKeys(ctx context.Context, target string, keys []string, times int) (outcome, error) {
	key := keys[len(keys)-1]
	a, err := r.aim(ctx, target, intent{Step: "press", Key: key, Alt: slices.Contains(keys, "Alt")})
	if err != nil {
		return outcome{}, err
	}
	if step.KeyEdits(key) {
		err = r.permitEntry(a)
	}
	switch key {
	case "Enter":
		a.Presses = append(a.Presses, a.OnEnter...)
	case " ":
		a.Presses = append(a.Presses, a.OnSpace...)
	}
	if err == nil {
		err = r.permit(a, a.Presses...)
	}
	if err != nil {
		return outcome{}, err
	}
	o, err := r.sendKeys(ctx, a, slices.Repeat(stroke(keys...), times)...)
	if a.Masked {
		r.readBack(ctx, a, o, err)
	}
	return o, err
}
