package browser

import (
	"context"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"browser-gateway/engines"
)

// Summary describes a session to its owner.
type Summary struct {
	Session string `json:"session"`
	identity
	URL         string `json:"url,omitempty"`
	Live        bool   `json:"live"`          // else it is on disk, and its page is opened again on next use
	Pid         int    `json:"pid,omitempty"` // of the background process that keeps it live
	IdleSeconds int    `json:"idleSeconds"`
}

// List gives every session, live or stored. It depends on no tab.
func (ss *Sessions) List() []Summary {
	all := map[string]Summary{}
	for _, name := range ss.store.Names() {
		if saved, _ := ss.store.load(name); saved != nil { // a broken one is reported when it is used
			all[name] = Summary{Session: name, identity: saved.identity, URL: saved.URL, IdleSeconds: int(time.Since(saved.SavedAt).Seconds())}
		}
	}
	ss.mu.Lock()
	defer ss.mu.Unlock()
	for name, s := range ss.live {
		summary := Summary{Session: name, identity: s.identity, URL: s.address, Live: true}
		if ss.persist != PersistNone {
			summary.URL, summary.Pid = all[name].URL, os.Getpid() // the stored one is redacted of secrets that this command may not know
		}
		if s.users == 0 {
			summary.IdleSeconds = int(time.Since(s.lastUsed).Seconds())
		}
		all[name] = summary
	}
	return slices.SortedFunc(maps.Values(all), func(a, b Summary) int { return strings.Compare(a.Session, b.Session) })
}

// End closes a session's tabs and deletes its stored cookies. It reports whether there was one.
func (ss *Sessions) End(ctx context.Context, name string) (found bool, err error) {
	if err := engines.CheckName("session", name); err != nil {
		return false, err
	}
	if found, err = ss.store.Remove(name); err != nil {
		return found, err
	}
	ss.mu.Lock()
	s := ss.live[name]
	if s == nil {
		ss.mu.Unlock()
		return found, nil
	}
	closed := ss.retire(s)
	ss.mu.Unlock()
	select {
	case <-closed:
		_, err = ss.store.Remove(name) // a call that was under way may have stored it again
		return true, err
	case <-ctx.Done():
		return true, ctx.Err()
	}
}
