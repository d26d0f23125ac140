package browser

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"net/url"
	"slices"
	"time"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/engines/browser/vision"
	"browser-gateway/gates"
	"browser-gateway/gates/safe"
)

const maxSessions = 32

// PersistMode is which sessions are written to disk after each call.
type PersistMode uint8

// A server keeps sessions live instead. A command ends before the next begins.
const (
	PersistNone PersistMode = iota
	PersistNamed
	PersistAll
)

// Options is what sessions are wired to.
type Options struct {
	Config    *config.Config
	Log       *slog.Logger
	Gates     *gates.Gates
	Egress    Egress
	Redactor  *gates.Redactor
	Drivers   map[string]driver.Driver // by the name of their engine
	Persist   PersistMode
	Grounders vision.Grounders
	Registry  *Registry // nil for its own
	// FreeProfile, if set, asks the background process to close an idle session that holds the profile.
	FreeProfile func(name string)
}

// Sessions serves the sessions of every driver under one configuration. Calls run side by side across
// sessions, and in order within one.
type Sessions struct {
	*Registry

	cfg         *config.Config
	log         *slog.Logger
	gates       *gates.Gates
	egress      Egress
	redactor    *gates.Redactor
	drivers     map[string]driver.Driver
	persist     PersistMode
	grounders   vision.Grounders
	store       store
	settings    map[string]string
	freeProfile func(name string)
}

// NewSessions starts nothing.
func NewSessions(o Options) *Sessions {
	o.Egress.redactor = o.Redactor
	return &Sessions{
		Registry: cmp.Or(o.Registry, NewRegistry()),
		cfg:      o.Config, log: o.Log, gates: o.Gates, egress: o.Egress, redactor: o.Redactor, drivers: o.Drivers, persist: o.Persist,
		grounders: o.Grounders, store: storeIn(o.Config.Home), settings: o.Config.BrowserSettings(), freeProfile: o.FreeProfile,
	}
}

// EngineOf names the engine that a session runs on; "" if it has no tab, live or stored.
func (ss *Sessions) EngineOf(name string) string {
	ss.mu.Lock()
	s := ss.live[name]
	ss.mu.Unlock()
	if s != nil {
		return s.Engine
	}
	if saved, _ := ss.store.load(name); saved != nil { // a broken one is reported when it is used
		return saved.Engine
	}
	return ""
}

func (ss *Sessions) serve(ctx context.Context, engine string, r *run) error {
	r.notShared = ss.closeUnshareable(ctx, r.args.Session)
	s, err := ss.enter(ctx, engine, r.args)
	if err != nil {
		return err
	}
	if err := s.awaitTurn(ctx); err != nil {
		ss.leave(s, false)
		return err
	}
	r.Sessions, r.session = ss, s
	defer func() {
		if s.window != nil {
			s.window.allowDownloads(idleQuota)
			s.listed.Store(new(s.describeTabs()))
		}
		if r.lease == Discarded {
			ss.discard(s)
		}
		if ctx.Err() != nil && r.lease != Discarded {
			r.afterReply = slices.Insert(r.afterReply, 0, s.stopOrReplaceTab)
		}
		if r.afterReply == nil {
			ss.leave(s, true)
			return
		}
		ss.pending.Go(safe.Func(func() {
			defer ss.leave(s, true)
			for _, work := range r.afterReply {
				work()
			}
		}))
	}()
	if s.closed {
		return unknownSession(s.name)
	}
	if s.Profile != "" {
		if err := ss.gates.Require(gates.SessionAuth); err != nil {
			return err
		}
	}
	kept := r.shows() && (ss.persist == PersistAll || ss.persist == PersistNamed && s.named)
	r.announces = kept || r.shows() && ss.persist == PersistNone
	err = r.run(ctx)
	if kept && r.tab != nil {
		err = cmp.Or(err, r.save(ctx))
	}
	return err
}

func (s *session) awaitTurn(ctx context.Context) error {
	select {
	case s.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return engines.Errorf(engines.CodeBusy, "an earlier call on this session was still running").
			WithHint("nothing was started; call again, or use a session of its own")
	}
}

func unknownSession(name string) error {
	return engines.Errorf(engines.CodeSessionExpired, "there is no session %q; it may have been closed, or have expired", name).
		WithHint("give a url with it to start anew")
}

// enter finds or makes the call's session, and keeps it from expiring. At the limit it
// queues for as long as other calls are running, since the end of one may make room.
func (ss *Sessions) enter(ctx context.Context, engine string, args arguments) (*session, error) {
	for {
		s, freed, err := ss.tryEnter(engine, args)
		if freed == nil {
			return s, err
		}
		select {
		case <-freed:
		case <-ctx.Done():
			return nil, err
		}
	}
}

// tryEnter gives freed if the caller should queue.
func (ss *Sessions) tryEnter(engine string, args arguments) (s *session, freed <-chan struct{}, err error) {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	s, err = ss.claim(engine, args)
	if engines.HasCode(err, engines.CodeBusy) && ss.anyInUse() {
		freed = ss.freed
	}
	return s, freed, err
}

// claim finds or makes the session. It needs the lock.
func (ss *Sessions) claim(engine string, args arguments) (*session, error) {
	wanted := identity{engine, args.Browser, args.Profile}
	s := ss.live[args.Session]
	if s == nil {
		saved, err := ss.store.load(args.Session)
		if err != nil {
			return nil, err
		} else if saved == nil && !args.opensPage() && !args.opensNewTab() {
			return nil, unknownSession(args.Session)
		}
		s = &session{
			name: cmp.Or(args.Session, engines.NewHandle()), named: args.Session != "",
			identity: wanted, settings: ss.settings, redactor: ss.redactor, saved: saved, turn: make(chan struct{}, 1),
		}
		if saved != nil {
			s.identity, s.nextRef, s.journal = saved.identity, saved.NextRef, saved.Journal
		}
	}
	if err := s.serves(wanted); err != nil {
		return nil, err
	}
	if ss.live[s.name] == nil {
		if err := ss.makeRoom(); err != nil {
			return nil, err
		}
		ss.live[s.name] = s
	}
	s.users++
	return s, nil
}

func (s *session) serves(wanted identity) error {
	for _, part := range [][3]string{
		{"engine", wanted.Engine, s.Engine}, {"browser", wanted.Browser, cmp.Or(s.Browser, "chromium")}, {"profile", wanted.Profile, s.Profile},
	} {
		if part[1] != "" && part[1] != part[2] {
			return engines.Invalid("%s=%s cannot be used: the session %s has the %s %q", part[0], part[1], s.name, part[0], part[2]).
				WithHint("use another session, or call the tool browser with only the session")
		}
	}
	return nil
}

// makeRoom closes the longest idle of the sessions that nobody asked for by name, or that are stored.
func (ss *Sessions) makeRoom() error {
	if len(ss.live) < maxSessions {
		return nil
	}
	spare := slices.DeleteFunc(slices.Collect(maps.Values(ss.live)), func(s *session) bool {
		return s.named && ss.persist == PersistNone || s.users > 0
	})
	if len(spare) == 0 {
		return engines.Errorf(engines.CodeBusy, "%d sessions are open, which is the limit", maxSessions).
			WithHint("close one with browser_session")
	}
	ss.retire(slices.MinFunc(spare, func(a, b *session) int { return a.lastUsed.Compare(b.lastUsed) }))
	return nil
}

// leave undoes enter, and gives up the turn if the caller had it.
func (ss *Sessions) leave(s *session, hadTurn bool) {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	s.users--
	ss.wakeQueue()
	s.lastUsed = time.Now()
	if hadTurn {
		defer func() { <-s.turn }()
		if s.tab != nil {
			s.address, s.uncertified = s.tab.now().url, nil
			if u, err := url.Parse(s.address); err == nil && u.Scheme == "https" && s.Profile == "" && ss.egress.Guard.IsDev(u) {
				s.uncertified = u
			}
		}
	}
	if s.expiry != nil {
		s.expiry.Stop()
	}
	switch {
	case s.users > 0 || ss.live[s.name] != s:
	case s.address == "": // it never got a tab
		ss.retire(s)
	default:
		s.expiry = time.AfterFunc(ss.cfg.SessionIdle.Duration(), safe.Func(func() {
			ss.mu.Lock()
			defer ss.mu.Unlock()
			if s.users == 0 && ss.live[s.name] == s {
				ss.retire(s)
			}
		}))
	}
}
