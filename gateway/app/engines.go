package app

import (
	"slices"
	"sync"

	"browser-gateway/adapters/bbsites"
	"browser-gateway/adapters/catalog"
	"browser-gateway/adapters/providers"
	"browser-gateway/adapters/runway"
	"browser-gateway/adapters/webai"
	"browser-gateway/engines"
	"browser-gateway/engines/audit"
	"browser-gateway/engines/browser"
	"browser-gateway/engines/external"
	"browser-gateway/engines/fetch"
	"browser-gateway/engines/script"
	"browser-gateway/engines/search"
	"browser-gateway/engines/session"
	"browser-gateway/engines/site"
	"browser-gateway/engines/task"
	"browser-gateway/evidence/ledger"
)

// entry is an engine's description, and how to build it if that does not come with one.
type entry struct {
	spec  engines.Spec
	build func(*services) engines.Engine
}

// builtIn is the one list of engines.
var builtIn = []entry{
	{fetch.Spec, func(s *services) engines.Engine { return s.fetcher }},
	{browser.CDPSpec, func(s *services) engines.Engine { return s.sessions.Engine(browser.CDPSpec.Name) }},
	{browser.PlaywrightSpec, func(s *services) engines.Engine { return s.sessions.Engine(browser.PlaywrightSpec.Name) }},
	{script.Spec, func(s *services) engines.Engine { return script.Engine{Config: s.cfg} }},
	{catalog.Spec, func(s *services) engines.Engine {
		bb := bbsites.New(s.cfg.BBSitesDir, bbsites.Browsers{Sessions: s.sessions, Tabs: s.signedIn, Gates: s.gates})
		return catalog.New(s.gates, s.apiClient(), s.schedule, s.cfg.AdaptersDir, bb)
	}},
	{task.Spec, func(s *services) engines.Engine {
		return task.Engine{Sessions: s.sessions, Judge: s.pipeline.RedactAndJudge}
	}},
	{search.Spec, func(s *services) engines.Engine {
		return search.Engine{
			Providers: func() []search.Provider { return providers.All(s.declared, s.cfg.SearXNGURL.URL != nil) },
			Caller:    s.pipeline.Caller(), Judge: s.pipeline.Judge, Robots: s.robots(),
		}
	}},
	{site.Spec, func(s *services) engines.Engine {
		return site.New(site.Options{Caller: s.pipeline.Caller(), Robots: s.robots(), Meaning: s.pipeline.Meaning, Redactor: s.redactor})
	}},
	{session.Spec, func(s *services) engines.Engine {
		return session.Engine{
			Tabs: s.sessions, History: ledger.In(s.cfg.Home), Gates: s.gates, Caller: s.pipeline.Caller(), Judge: s.pipeline.RedactAndJudge,
		}
	}},
	{audit.Spec, func(s *services) engines.Engine {
		engine := audit.Engine{Caller: s.pipeline.Caller(), Judge: s.pipeline.Judge}
		if s.options.ShareSources {
			engine.Shared = new(sync.Map)
		}
		return engine
	}},
	{webai.Spec, func(s *services) engines.Engine {
		return webai.New(webai.Options{Config: s.cfg, Gates: s.gates, Redactor: s.redactor, Tabs: s.signedIn, Caller: s.pipeline.Caller()})
	}},
	{runway.Spec, func(s *services) engines.Engine { return runway.New(s.signedIn, s.cfg.Home) }},
	{external.PinchTabSpec, func(s *services) engines.Engine { return external.NewPinchTab(s.cfg, s.gates, s.guard) }},
	{external.BBSpec, func(s *services) engines.Engine { return external.NewBB(s.cfg, s.gates, s.guard) }},
	{external.ReachSpec, func(s *services) engines.Engine { return external.NewReach(s.cfg) }},
}

func withMore(more []engines.Spec) []entry {
	all := slices.Clone(builtIn)
	for _, spec := range more {
		all = slices.DeleteFunc(all, func(e entry) bool { return e.spec.Name == spec.Name })
		all = append(all, entry{spec: spec})
	}
	return all
}
