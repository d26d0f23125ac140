package app

import (
	"fmt"
	"log/slog"
	"slices"
	"sync"

	"browser-gateway/config"
	"browser-gateway/engines/browser"
	"browser-gateway/engines/browser/cdp"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/engines/browser/playwright"
	"browser-gateway/engines/subprocess/nli"
	"browser-gateway/engines/subprocess/ranker"
	"browser-gateway/evidence/claims"
	"browser-gateway/gates"
	"browser-gateway/gateway"
)

// Shared is what is dear to start: browsers, their live sessions, and models. It holds no gate.
// A server has its own. The background process has one for all its commands, each of which builds a Gateway over it.
type Shared struct {
	Sessions *browser.Registry

	log    *slog.Logger
	queues gateway.Queues

	mu        sync.Mutex
	drivers   map[string]map[string]driver.Driver // by their settings, then by the name of their engine
	models    map[string]models                   // by their settings
	redactors map[string]*sessionRedactor
	closers   []func()
}

type models struct {
	judge   *claims.Judge
	ranking *ranker.Models
}

// sessionRedactor knows the secrets of every command on a session, since its page may still show them.
type sessionRedactor struct {
	*gates.Redactor

	commands int
}

// NewShared starts nothing.
func NewShared(log *slog.Logger) *Shared {
	return &Shared{
		Sessions: browser.NewRegistry(), log: log,
		drivers: map[string]map[string]driver.Driver{}, models: map[string]models{}, redactors: map[string]*sessionRedactor{},
	}
}

func (s *Shared) driversFor(cfg *config.Config) map[string]driver.Driver {
	s.mu.Lock()
	defer s.mu.Unlock()

	key := fmt.Sprintf("%q", cfg.BrowserSettings())
	if s.drivers[key] == nil {
		chromium := driver.ExitWhenIdle(s.log, func() driver.Driver { return cdp.New(cfg, s.log) })
		others := driver.ExitWhenIdle(s.log, func() driver.Driver { return playwright.New(cfg, gates.NewGuard(cfg), s.log) })
		s.drivers[key] = map[string]driver.Driver{browser.CDPSpec.Name: chromium, browser.PlaywrightSpec.Name: others}
		s.closers = append(s.closers, others.Close, chromium.Close)
	}
	return s.drivers[key]
}

// modelsFor has all the models, whether or not they are installed yet. It starts none.
func (s *Shared) modelsFor(cfg *config.Config) models {
	s.mu.Lock()
	defer s.mu.Unlock()

	key := fmt.Sprintf("%q %q", cfg.Model, cfg.CacheDir)
	if known, ok := s.models[key]; ok {
		return known
	}
	m := models{new(claims.Judge), ranker.New(cfg, s.log)}
	s.models[key], s.closers = m, append(s.closers, m.ranking.Close)
	if nli.Off(cfg) {
		return m
	}
	base, large, multilingual := nli.New(cfg, nli.Base, s.log), nli.New(cfg, nli.Large, s.log), nli.New(cfg, nli.Multilingual, s.log)
	across := ranker.NewMultilingual(cfg, s.log)
	s.closers = append(s.closers, base.Close, large.Close, multilingual.Close, across.Close)
	if cfg.Model != "" && (base.Multilingual() || !base.Installed()) { // no other stands in for one that the user chose
		multilingual = base
	}
	m.judge.Base, m.judge.Large, m.judge.Multilingual, m.judge.Meaning, m.judge.AcrossLanguages = base, large, multilingual, m.ranking, across
	return m
}

// redactorFor gives a session's redactor, which lasts for as long as a command has it or the session is live.
func (s *Shared) redactorFor(session string, cfg *config.Config) (_ *gates.Redactor, release func()) {
	s.mu.Lock()
	defer s.mu.Unlock()

	r := s.redactors[session]
	if r == nil {
		r = &sessionRedactor{Redactor: new(gates.Redactor)}
		s.redactors[session] = r
	}
	r.Configure(cfg)
	r.commands++
	return r.Redactor, func() {
		s.mu.Lock()
		defer s.mu.Unlock()

		if r.commands--; r.commands == 0 && !slices.Contains(s.Sessions.Names(), session) {
			delete(s.redactors, session)
		}
	}
}

// Close ends the browsers, the sessions and the models.
func (s *Shared) Close() {
	s.mu.Lock()
	closers := slices.Clone(s.closers)
	s.mu.Unlock()
	for _, closer := range closers {
		closer()
	}
	s.Sessions.Close()
}
