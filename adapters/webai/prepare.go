package webai

import (
	"cmp"
	"context"
	"slices"
	"time"

	"browser-gateway/engines"
)

const uploadPatience = 20 * time.Second

// prepare does all but press send, which it leaves marked.
func (s site) prepare(ctx context.Context, c *conversation, m message) (now state, err error) {
	if now, err = s.ready(ctx); err == nil && c.Turns > 1 {
		err = s.awaitHistory(ctx)
	}
	if err == nil {
		err = s.configure(ctx, c)
	}
	var names []string
	if err == nil {
		names, err = s.attach(ctx, m)
	}
	if err == nil {
		err = s.mark(ctx, "composer", s.Selectors.Composer)
	}
	if err == nil {
		_, err = s.tab.Enter(ctx, markedTarget, m.text)
	}
	if err == nil {
		now, err = s.awaitSendable(ctx, names)
	}
	if err == nil {
		err = s.ask(ctx, "watchForBusy", nil, nil)
	}
	if err != nil {
		return now, err
	}
	return now, s.mark(ctx, "send", s.Selectors.Send)
}

// tryOnHistory makes sure that the selectors can find a turn before a prompt is spent. A new conversation has none,
// so it looks at the account's latest. With no such conversation, or one that shows nothing, there is no telling.
func (s site) tryOnHistory(ctx context.Context) error {
	var start, now struct {
		Link         string
		Words, Turns int
	}
	if _, err := s.ready(ctx); err != nil {
		return err
	}
	if err := s.ask(ctx, "history", nil, &start); err != nil || !s.owns(start.Link) {
		return err
	}
	back := s.tab.URL()
	if s.tab.Open(ctx, start.Link) == nil { // it may have been deleted
		const fewWords = 5
		settled := time.Now().Add(s.patience() / 4)
		if _, err := until(ctx, s.patience()/2, func() (bool, error) {
			err := s.ask(ctx, "history", nil, &now)
			return now.Turns > 0 || now.Words < start.Words+fewWords && time.Now().After(settled), err
		}); err != nil {
			return err
		} else if now.Turns == 0 && now.Words >= start.Words+fewWords {
			drift := s.drift("answer in an earlier conversation", slices.Concat(s.Selectors.Answer, s.Selectors.Turn))
			drift.Message += ", so nothing was sent"
			return drift
		}
	}
	return s.tab.Open(ctx, back)
}

// awaitHistory waits for an old conversation's turns. They come after its composer, and the baseline must count them.
func (s site) awaitHistory(ctx context.Context) error {
	var now state
	shown, err := until(ctx, s.patience(), func() (_ bool, err error) {
		now, err = s.look(ctx)
		return now.Counts.Answers+now.Counts.Turns > 0 && !now.Busy, err
	})
	switch {
	case err != nil || shown:
		return err
	case now.Busy:
		return engines.Errorf(engines.CodeBusy, "%s is still answering in this conversation, so nothing was sent", s.name).WithHint("call again later")
	}
	return s.drift("earlier answer", s.Selectors.Answer)
}

// awaitSendable waits for the page to have taken in the text and these files.
func (s site) awaitSendable(ctx context.Context, names []string) (now state, err error) {
	patience := s.patience() / 2
	if names != nil {
		patience = uploadPatience
	}
	_, err = until(ctx, patience, func() (_ bool, err error) {
		now, err = s.look(ctx, names...)
		return now.Sendable && now.Attached, err
	})
	switch {
	case err != nil:
	case !now.Sendable && now.Limit != "":
		err = s.limited(now)
	case !now.Attached:
		err = engines.Errorf(CodeNotCommitted, "the page does not show the uploaded files, so nothing was sent").WithHint("add inline to features, or send fewer files")
	}
	return now, err
}

func (s site) configure(ctx context.Context, c *conversation) error {
	if m, named := lookUp(s.Models, c.Model); named {
		if err := s.choose(ctx, s.choiceOf(m.Tool, cmp.Or(m.Label, c.Model), m.Formerly)); err != nil {
			return err
		}
	}
	for _, name := range c.Turn.Features {
		if f, _ := lookUp(s.Features, name); f.Label != "" {
			if err := s.choose(ctx, s.choiceOf(true, f.Label)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s site) attach(ctx context.Context, m message) (names []string, err error) {
	for _, file := range m.uploads {
		found, err := s.soon(ctx, 0, "markPart", "file_input")
		if err == nil && !found && s.Selectors.FileMenu != nil {
			if err = s.mark(ctx, "file_menu", s.Selectors.FileMenu); err == nil {
				err = s.clickMarked(ctx)
			}
		}
		if err == nil {
			err = s.mark(ctx, "file_input", s.Selectors.FileInput)
		}
		if err == nil {
			_, err = s.tab.Attach(ctx, markedTarget, file.Name, file.Data)
		}
		if err != nil {
			return nil, err
		}
		names = append(names, file.Name)
	}
	return names, nil
}
