package browser

// In the background process a live session passes from one command to the next, and each has settings of its own.

import (
	"context"
	"maps"
	"net/url"
	"slices"
	"strings"
)

// closeUnshareable closes a live session that this command cannot carry on, and says why. It then comes back from its store.
func (ss *Sessions) closeUnshareable(ctx context.Context, name string) (why string) {
	if ss.persist == PersistNone {
		return ""
	}
	var closed <-chan struct{}
	ss.mu.Lock()
	if s := ss.live[name]; s != nil {
		if why = ss.whyUnshareable(s); why != "" {
			closed = ss.retire(s)
		}
	}
	ss.mu.Unlock()
	if closed != nil {
		select {
		case <-closed:
		case <-ctx.Done():
		}
	}
	return why
}

// whyUnshareable needs the lock.
func (ss *Sessions) whyUnshareable(s *session) string {
	differing := slices.DeleteFunc(slices.Sorted(maps.Keys(ss.settings)), func(name string) bool { return ss.settings[name] == s.settings[name] })
	if len(differing) > 0 {
		return "this command has another " + strings.Join(differing, " and ") + " than the one that opened the live page"
	}
	if s.uncertified != nil && !ss.egress.Guard.IsDev(s.uncertified) {
		return "the live page's certificate went unchecked under a DEV_HOSTS that this command does not have"
	}
	if s.redactor != ss.redactor || s.users == 0 && !s.stored.IsZero() && !ss.store.savedAt(s.name).Equal(s.stored) {
		return "another process has used the session"
	}
	return ""
}

// handOver puts a window's traffic under another command's rules.
func (w *window) handOver(e Egress) {
	w.mu.Lock()
	same := w.Guard == e.Guard
	if !same {
		w.Guard, w.CheckFile = e.Guard, e.CheckFile
	}
	w.mu.Unlock()
	if !same {
		w.proxy.Use(e.Guard)
	}
}

// vet refuses a page that an earlier command was allowed to open, and this one is not.
func (r *run) vet(ctx context.Context, t *tab) error {
	guard := r.egress.Guard
	if t.allowedBy == guard {
		return nil
	}
	if u, err := url.Parse(t.now().url); err == nil && slices.Contains([]string{"http", "https", "file", "data"}, u.Scheme) {
		if _, err = r.destination(ctx, u.String()); err == nil && u.Host != "" && !guard.Includes(t.allowedBy) {
			err = guard.CheckAddress(ctx, u)
		}
		if err != nil {
			return err
		}
	}
	t.allowedBy = guard
	return nil
}
