package browser

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"browser-gateway/gates/safe"
)

// Registry holds the live sessions. The commands that the background process runs each have a Sessions of their own, over one Registry.
type Registry struct {
	sweep         sync.Once
	incomingBytes atomic.Int64

	mu      sync.Mutex
	live    map[string]*session
	freed   chan struct{}  // closed and replaced whenever a session is left or ended
	pending sync.WaitGroup // recoveries and closings
}

// NewRegistry is empty.
func NewRegistry() *Registry {
	return &Registry{live: map[string]*session{}, freed: make(chan struct{})}
}

// Names lists the live sessions.
func (reg *Registry) Names() []string {
	reg.mu.Lock()
	defer reg.mu.Unlock()
	return slices.Sorted(maps.Keys(reg.live))
}

// anyInUse needs the lock.
func (reg *Registry) anyInUse() bool {
	for _, s := range reg.live {
		if s.users > 0 {
			return true
		}
	}
	return false
}

// wakeQueue needs the lock.
func (reg *Registry) wakeQueue() {
	close(reg.freed)
	reg.freed = make(chan struct{})
}

// discard is retire for a caller without the lock, and a session that may have been retired.
func (reg *Registry) discard(s *session) {
	reg.mu.Lock()
	defer reg.mu.Unlock()

	if reg.live[s.name] == s {
		reg.retire(s)
	}
}

// retire forgets a session at once, and closes it when its turn comes. It needs the lock.
func (reg *Registry) retire(s *session) (closed <-chan struct{}) {
	delete(reg.live, s.name)
	reg.wakeQueue()
	if s.expiry != nil {
		s.expiry.Stop()
	}
	done := make(chan struct{})
	reg.pending.Go(safe.Func(func() {
		defer close(done)
		s.turn <- struct{}{}
		defer func() { <-s.turn }()
		s.closed = true
		s.closeWindow()
	}))
	return done
}

// CloseIdleHolder closes the sessions that hold a profile and are not in use. What is stored of them stays.
func (reg *Registry) CloseIdleHolder(profile string) {
	var closing []<-chan struct{}
	reg.mu.Lock()
	for _, s := range reg.live {
		if s.Profile == profile && s.users == 0 {
			closing = append(closing, reg.retire(s))
		}
	}
	reg.mu.Unlock()
	for _, closed := range closing {
		<-closed
	}
}

// Close ends every session. Close the drivers first, so that no call is left waiting for a page.
func (reg *Registry) Close() {
	reg.mu.Lock()
	for _, s := range reg.live {
		reg.retire(s)
	}
	reg.mu.Unlock()
	reg.pending.Wait()
}
