// Package pace spaces the requests to a service, and leaves one that has refused alone for a while.
// Its records are files, so that this holds across commands and processes.
package pace

import (
	"context"
	"net/url"
	"sync"
	"time"

	"browser-gateway/config/home"
	"browser-gateway/engines"
)

const (
	maxRest      = time.Hour
	lockPatience = time.Second
	timeToAnswer = time.Second // what a wait must leave of the deadline
)

// Schedule knows when each service may be asked next. Without a folder that can be written, it knows that for its process alone.
type Schedule struct {
	Dir string

	mu      sync.Mutex
	unsaved map[string]record
}

type record struct {
	Last      time.Time    `json:"last"` // of the latest request that was booked
	RestUntil time.Time    `json:"restUntil,omitzero"`
	Refusal   engines.Code `json:"refusal,omitempty"`
	Refusals  int          `json:"refusals,omitempty"` // in a row
}

// Fits reports whether the deadline leaves time for a wait, and for an answer after it.
func Fits(ctx context.Context, wait time.Duration) bool {
	deadline, bounded := ctx.Deadline()
	return !bounded || wait+timeToAnswer < time.Until(deadline)
}

// Wait returns at the service's next turn. It fails at once if the service rests, or if the deadline would come first.
func (s *Schedule) Wait(ctx context.Context, service string, interval time.Duration) (err error) {
	var wait time.Duration
	s.update(ctx, service, func(r *record) {
		wait = max(0, time.Until(r.Last.Add(interval)))
		switch rest := time.Until(r.RestUntil); {
		case rest > 0 && rest <= maxRest:
			err = later(engines.Errorf(r.Refusal, "it refused an earlier request, and more would prolong that, so none was sent"), rest)
		case wait > 0 && wait <= maxRest && !Fits(ctx, wait):
			err = later(engines.Errorf(engines.CodeRateLimited, "it allows one request in %s, so none was sent", interval).Quoting(service), wait)
		case wait > maxRest: // the clock has been set back
			wait, r.Last = 0, time.Now()
		default:
			r.Last = time.Now().Add(wait)
		}
	})
	if err != nil {
		return err
	}
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func later(err *engines.Error, wait time.Duration) error {
	return err.WithHint("call again in %s, or use another source", wait.Truncate(time.Second)+time.Second)
}

// Refused rests a service: for the time given, and twice as long after each further refusal.
func (s *Schedule) Refused(ctx context.Context, service string, code engines.Code, rest time.Duration) {
	s.update(ctx, service, func(r *record) {
		if time.Until(r.RestUntil) <= 0 {
			r.RestUntil = time.Now().Add(min(rest<<min(r.Refusals, 10), maxRest))
			r.Refusal, r.Refusals = code, r.Refusals+1
		}
	})
}

// Answered ends a row of refusals.
func (s *Schedule) Answered(ctx context.Context, service string) {
	s.update(ctx, service, func(r *record) { r.Refusals = 0 })
}

func (s *Schedule) update(ctx context.Context, service string, change func(*record)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	store, name := home.Store[record]{Dir: s.Dir, Version: 1, Lifetime: 24 * time.Hour}, url.QueryEscape(service)
	ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), lockPatience)
	defer stop()
	before, inMemory := s.unsaved[service]
	unlock, err := home.Lock(ctx, s.Dir)
	if err == nil {
		defer unlock()
		if stored, _ := store.Load(name); stored != nil && !inMemory { // a damaged one is replaced
			before = *stored
		}
	}
	after := before
	if change(&after); after == before {
		return
	}
	if delete(s.unsaved, service); err != nil || store.Save(name, &after) != nil {
		if s.unsaved == nil {
			s.unsaved = map[string]record{}
		}
		s.unsaved[service] = after
	}
}
