package app

import (
	"cmp"
	"context"
	"log/slog"
	"net/url"
	"slices"

	"browser-gateway/adapters/catalog"
	"browser-gateway/adapters/declared"
	"browser-gateway/adapters/signedin"
	"browser-gateway/config"
	"browser-gateway/config/home"
	"browser-gateway/engines"
	"browser-gateway/engines/browser"
	"browser-gateway/engines/browser/vision"
	"browser-gateway/engines/fetch"
	"browser-gateway/engines/output"
	"browser-gateway/engines/pace"
	"browser-gateway/engines/plugin"
	"browser-gateway/engines/robots"
	"browser-gateway/engines/subprocess/pdf"
	"browser-gateway/engines/verifier"
	"browser-gateway/evidence/claims"
	"browser-gateway/evidence/page"
	"browser-gateway/gates"
	"browser-gateway/gates/budget"
	"browser-gateway/gates/safe"
	"browser-gateway/gateway"
	"browser-gateway/gateway/daemon"
	"browser-gateway/gateway/reply"
)

// services are what the engines share.
type services struct {
	cfg      *config.Config
	options  Options
	shared   *Shared
	gates    *gates.Gates
	guard    *gates.Guard
	redactor *gates.Redactor
	log      *slog.Logger
	pipeline *gateway.Gateway
	plugins  *plugin.Folder
	sessions *browser.Sessions
	signedIn *signedin.Tabs
	fetcher  *fetch.Engine
	schedule *pace.Schedule
	declared *catalog.Catalog // without bb-sites files, which may have a provider's name but other fields

	closers []func() // run last to first
}

func newServices(cfg *config.Config, options Options) (*services, error) {
	s := &services{cfg: cfg, options: options, gates: gates.New(cfg), guard: gates.NewGuard(cfg)}
	if s.shared = options.Shared; s.shared != nil {
		var release func()
		s.gates.Redactor, release = s.shared.redactorFor(options.Session, cfg)
		s.closers = append(s.closers, release)
	}
	s.redactor = s.gates.Redactor
	log, closeLog, err := openLog(cfg, options.Stderr, s.redactor)
	if err != nil {
		s.Close()
		return nil, err
	}
	s.log, s.closers = log, append(s.closers, closeLog)
	if s.shared == nil {
		safe.SetLogger(log)
		s.shared = NewShared(log)
	}

	s.addPipeline()
	s.addBrowsers()
	if options.Shared == nil {
		s.closers = append(s.closers, s.shared.Close)
	}
	return s, nil
}

func (s *services) addPipeline() {
	s.plugins = plugin.New(plugin.Options{
		Config: s.cfg, Gates: s.gates, Guard: s.guard, Name: gateway.Name, Version: gateway.Version(),
		BuiltIn: func(name string) bool {
			_, found := s.pipeline.Spec(name)
			return found
		},
	})
	budget.LimitHeap()
	models := s.shared.modelsFor(s.cfg)
	cursors := reply.CursorsInMemory()
	if s.options.OneShot {
		cursors = reply.CursorsOnDisk(s.cfg.Home)
	}
	s.pipeline = gateway.New(gateway.Options{
		Config: s.cfg, Gates: s.gates, Guard: s.guard, Redactor: s.redactor, Log: s.log,
		Catalog: Catalog(s.options.Engines...), Cursors: cursors, Plugins: s.plugins, Checker: models.judge, Meaning: models.ranking,
		Queues:      &s.shared.queues,
		Memory:      s.options.Memory,
		TrackOutput: output.In(s.cfg).Track,
		Review:      func(ctx context.Context, p *page.Page, o []claims.Outcome) { verifier.Review(ctx, s.cfg, p, o) },
	})
	s.closers = append(s.closers, s.plugins.Close, s.pipeline.Close)
}

// addBrowsers builds the sessions, and the fetcher whose higher rungs use them.
func (s *services) addBrowsers() {
	egress := browser.Egress{Guard: s.guard, CheckFile: fetch.FileChecker(s.gates, s.options.Documents)}
	drivers := s.shared.driversFor(s.cfg)
	renderer := browser.NewRenderer(drivers[browser.CDPSpec.Name], egress, s.cfg.Headed.On())
	s.sessions = browser.NewSessions(browser.Options{
		Config: s.cfg, Gates: s.gates, Egress: egress, Redactor: s.redactor, Persist: s.persistMode(), Grounders: s.grounders(), Log: s.log,
		Drivers: drivers, Registry: s.shared.Sessions,
		FreeProfile: func(name string) { _ = daemon.FreeProfile(context.Background(), s.cfg, name) }, // else the profile is reported busy
	})
	s.signedIn = signedin.New(s.sessions, s.cfg)
	s.schedule = &pace.Schedule{Dir: home.Pace.In(s.cfg.Home)}
	s.declared = catalog.New(s.gates, s.apiClient(), s.schedule, s.cfg.AdaptersDir)
	s.fetcher = fetch.New(fetch.Options{
		Guard: s.guard, Gates: s.gates, Renderer: renderer, Scanner: renderer, Endpoints: s.declared, Schedule: s.schedule, Documents: s.options.Documents,
		Reader: s.cfg.ReaderURL.URL, Redactor: s.redactor, ReadPDF: pdf.NewReader(s.cfg.CacheDir),
		Visitor: s.sessions.Visitor(), Firefox: s.cfg.Firefox != "",
	})
	s.closers = append(s.closers, s.fetcher.Close, renderer.Close)
}

func (s *services) grounders() vision.Grounders {
	grounders := vision.Grounders{OCR: vision.Tesseract{Config: s.cfg}}
	if service := s.cfg.GrounderURL.URL; service != nil {
		grounders.Service = vision.Florence{URL: service, Send: s.Send}
	}
	return grounders
}

func (s *services) persistMode() browser.PersistMode {
	switch {
	case !s.options.OneShot:
		return browser.PersistNone
	case s.options.Unsaved:
		return browser.PersistNamed
	}
	return browser.PersistAll
}

// Send is the fetcher's, for the parts that it needs and that are so wired before it.
func (s *services) Send(ctx context.Context, r fetch.Request, sink engines.Sink) (*engines.Document, error) {
	return s.fetcher.Send(ctx, r, sink)
}

func (s *services) apiClient() declared.Client {
	type secrets struct {
		*gates.Gates
		*gates.Guard
	}
	about := cmp.Or(string(s.cfg.Contact), "an MCP server; one user's requests")
	return declared.Client{
		Sender: s, Secrets: secrets{s.gates, s.guard}, UserAgent: gateway.Name + "/" + gateway.Version() + " (" + about + ")",
		Services: map[string]*url.URL{"SEARXNG_URL": s.cfg.SearXNGURL.URL}, CookiesDir: home.Cookies.In(s.cfg.Home),
	}
}

func (s *services) robots() robots.Client {
	return robots.Client{Send: s.fetcher.Send, Agent: gateway.Name, UserAgent: s.apiClient().UserAgent}
}

func (s *services) hasTab(session string) bool {
	return s.sessions.EngineOf(session) != "" && s.sessions.Parked(session) == nil
}

// CheckPlugins examines the plugins' files, and starts none of them.
func (s *services) CheckPlugins() []plugin.Status { return s.plugins.Check() }

// Close ends every process and connection that the engines hold.
func (s *services) Close() {
	for _, closer := range slices.Backward(s.closers) {
		closer()
	}
}
