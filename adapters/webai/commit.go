package webai

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	"browser-gateway/engines"
	"browser-gateway/engines/browser"
)

// fate is what became of a prompt when send was pressed.
type fate int

const (
	arrived fate = iota
	unsent       // it never left the page, or the site said no
	unknown
)

// commit types the message, presses send once, and keeps the record true to what came of that.
func (e *Engine) commit(ctx context.Context, s site, c, earlier *conversation, m message, sink engines.Sink) error {
	sink.Note(engines.Progress("writing the prompt"))
	if setUp := fmt.Sprint(c.Profile, s.URL, s.Selectors); c.Turns <= 1 {
		if _, tried := e.proven.Load(setUp); !tried {
			if err := s.tryOnHistory(ctx); err != nil {
				return err
			}
			e.proven.Store(setUp, true)
		}
	}
	before, err := s.prepare(ctx, c, m)
	if err != nil {
		return err
	}
	// It is written down first: from here on a crash must not lead to a second send.
	c.Turn.State, c.Turn.SentAt, c.Turn.Baseline = sending, time.Now(), before.Counts
	if err := e.store.save(c); err != nil {
		return err
	}
	start := s.tab.URL()
	outcome, now, err := s.press(ctx, before)
	if outcome == unsent {
		c.Turn.State = ""
		return cmp.Or(e.restore(c, earlier), err, s.whyNotSent(ctx, now))
	}
	if sink.Note(engines.Session(c.Session)); outcome == unknown {
		return cmp.Or(err, unconfirmed(c))
	}
	c.Turn.State = sent
	_, err = until(ctx, s.patience()/2, func() (bool, error) { return c.noteAddress(s, start), nil })
	return cmp.Or(e.store.save(c), err)
}

// press clicks the marked button, and waits for the page to show the prompt or to turn it down.
func (s site) press(ctx context.Context, before state) (_ fate, now state, err error) {
	taken, err := s.tab.Do(ctx, browser.Step{Do: "click", Target: markedTarget})
	if err != nil && taken.Effect == "none" {
		return unsent, now, err
	}
	turnedDown := func() bool { return now.Limit != "" && now.Limit != before.Limit || now.Guest || s.atLogin() }
	if err == nil {
		_, err = until(ctx, s.patience(), func() (_ bool, err error) {
			now, err = s.look(ctx)
			return now.committed() || turnedDown(), err
		})
	}
	switch {
	case err != nil:
		return unknown, now, err
	case now.committed():
		return arrived, now, nil
	case turnedDown(), now.Typed > 0 && !taken.SentRequest:
		return unsent, now, nil
	}
	return unknown, now, nil
}

// committed wants more than an empty composer, which says nothing of where the prompt went.
func (now state) committed() bool {
	return now.Echoed && now.Typed == 0 || now.Begun || now.Busy && now.Typed == 0
}

func (c *conversation) noteAddress(s site, start string) (has bool) {
	if here := s.tab.StorableURL(); c.URL == "" && s.owns(here) && !s.atLogin() && !samePage(here, start) && !samePage(here, s.URL) {
		c.URL = here
	}
	return c.URL != ""
}

func unconfirmed(c *conversation) error {
	return engines.Errorf(CodeNotCommitted, "send was pressed, and %s does not show the prompt; it will not be sent again", c.Provider).
		WithHint("poll with the session, in case it arrived; command=stop gives it up")
}

func (s site) whyNotSent(ctx context.Context, now state) error {
	if now.Limit != "" {
		return s.limited(now)
	} else if _, err := s.ready(ctx); err != nil {
		return err
	}
	return engines.Errorf(CodeNotCommitted, "the send button did nothing, so the prompt was not sent").WithHint("call again; `browser-gateway webai doctor` checks the page")
}

func (e *Engine) restore(c, earlier *conversation) error {
	if earlier != nil {
		return e.store.save(earlier)
	}
	return os.Remove(e.store.Path(c.Session))
}
