package touch

import (
	"cmp"
	"context"
	"net/url"
	"strings"
	"sync"
	"time"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/browser"
	"browser-gateway/engines/search"
	"browser-gateway/gateway"
	"browser-gateway/gateway/reply"
)

const (
	maxSessions    = 1000
	maxSecrets     = 32 // in a session
	maxEvents      = 200
	minSecretBytes = 4 // the redactor ignores less
	defaultProfile = "interactive-review"
)

// Front serves the tools, and has what touch-browser kept between calls and the door does not. That is never written to disk.
type Front struct {
	gateway *gateway.Gateway
	hasTab  func(session string) bool
	tabsOf  func(session string) []browser.TabInfo

	mu       sync.Mutex
	sessions map[string]*session
	running  map[*call]runningCall
	recent   []event
	counts   map[string]map[engines.Status]int // by tool
}

type session struct {
	domains         config.Domains
	profile         string
	url             string // of its last page
	hadTab          bool
	opened, updated time.Time
	extracts        int
	visited         []string          // the latest pages
	results         []search.Hit      // of its last search
	secrets         map[string]secret // by targetRef; use it only under the lock
}

type secret struct{ value, origin string }

type runningCall struct {
	session string
	cancel  context.CancelFunc
}

type event struct {
	Tool   string         `json:"tool"`
	Status engines.Status `json:"status"`
	At     time.Time      `json:"at"`
	MS     int64          `json:"ms"`
}

// New makes the front. hasTab reports whether a session has a live or stored tab.
func New(g *gateway.Gateway, hasTab func(session string) bool, tabsOf func(session string) []browser.TabInfo) *Front {
	return &Front{
		gateway: g, hasTab: hasTab, tabsOf: tabsOf,
		sessions: map[string]*session{}, running: map[*call]runningCall{}, counts: map[string]map[engines.Status]int{},
	}
}

func (s *session) forbidsActions() bool { return strings.HasPrefix(s.profile, "research-") }

// with runs use on a session, under the lock.
func (f *Front) with(id string, use func(*session) error) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if s := f.sessions[id]; s != nil {
		return use(s)
	}
	return engines.Errorf(engines.CodeSessionExpired, "there is no session %.70q", id).
		WithHint("start one with tb_session_create; it lasts until it is closed or the server ends")
}

// begin makes a call known to tb_cancel, and finish to the telemetry.
func (f *Front) begin(c *call, cancel context.CancelFunc) (finish func(engines.Status)) {
	started, tool := time.Now(), c.tool.Name
	f.mu.Lock()
	defer f.mu.Unlock()
	f.running[c] = runningCall{c.SessionID, cancel}
	return func(status engines.Status) {
		f.mu.Lock()
		defer f.mu.Unlock()
		delete(f.running, c)
		if f.counts[tool] == nil {
			f.counts[tool] = map[engines.Status]int{}
		}
		f.counts[tool][status]++
		f.recent = append(f.recent[max(0, len(f.recent)+1-maxEvents):],
			event{tool, status, started.UTC().Truncate(time.Second), time.Since(started).Milliseconds()})
	}
}

// cancelOthers cancels the other calls of the caller's session, or all if it names none.
func (f *Front) cancelOthers(caller *call) (cancelled int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for c, running := range f.running {
		if c != caller && (caller.SessionID == "" || caller.SessionID == running.session) {
			running.cancel()
			delete(f.running, c)
			cancelled++
		}
	}
	return cancelled
}

func (c *call) createSession() ([]any, error) {
	id := cmp.Or(c.SessionID, engines.NewHandle())
	if err := engines.CheckName("session", id); err != nil {
		return nil, err
	}
	f := c.front
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case f.sessions[id] != nil:
		return nil, engines.Invalid("there is already a session %q", id).WithHint("use it, close it, or choose another sessionId")
	case len(f.sessions) >= maxSessions:
		return nil, engines.Errorf(engines.CodeBusy, "%d sessions are open, which is the limit", maxSessions).WithHint("close one with tb_session_close")
	}
	f.sessions[id] = &session{opened: time.Now(), updated: time.Now(), domains: c.domains, profile: defaultProfile, secrets: map[string]secret{}}
	c.SessionID = id
	return item("sessionId", id), nil
}

func (c *call) synthesize(ctx context.Context) (*reply.Result, error) {
	result, err := c.through(ctx, "browser", doorArgs{"command": "synthesize", "args": []string{"format=json"}})
	if err == nil && result.Error != nil && result.Error.Code == engines.CodeSessionExpired { // it is open, and has no history
		return nil, engines.Errorf(engines.CodeSilentZero, "the session has recorded no page yet").WithHint("call tb_read_view or tb_extract in it first")
	}
	return result, err
}

func (c *call) closeSession(ctx context.Context) (*reply.Result, error) {
	c.front.cancelOthers(c)
	c.closedTabs = len(c.tabs())
	result, err := c.through(ctx, "browser", doorArgs{"command": "close"})
	if err != nil {
		return nil, err
	}
	if result.Error != nil && result.Error.Code == engines.CodeSessionExpired { // it never had a page, or its tab has expired
		result = &reply.Result{Status: engines.Succeeded, Route: result.Route, Content: "closed " + c.SessionID}
	}
	if result.Status == engines.Succeeded {
		c.front.mu.Lock()
		defer c.front.mu.Unlock()
		delete(c.front.sessions, c.SessionID)
	}
	return result, nil
}

// conceal keeps the call's value out of every reply, log and stored file.
func (c *call) conceal() error {
	if len(c.Value) < minSecretBytes {
		return engines.Invalid("a secret needs at least %d characters to be kept out of results", minSecretBytes).
			WithHint("if it may be shown, use tb_type without sensitive")
	}
	c.g.Redactor.Add("typed", c.Value)
	return nil
}

func originOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	return u.Scheme + "://" + u.Host
}

func (c *call) storeSecret() ([]any, error) {
	if err := c.conceal(); err != nil {
		return nil, err
	}
	if c.session.url == "" {
		return nil, c.noPage()
	}
	stored := secret{c.Value, originOf(c.session.url)}
	return item("storedFor", stored.origin), c.front.with(c.SessionID, func(s *session) error {
		if _, replaces := s.secrets[c.TargetRef]; !replaces && len(s.secrets) >= maxSecrets {
			return engines.Errorf(engines.CodeBusy, "the session has %d secrets, which is the limit", maxSecrets).WithHint("clear one with tb_secret_clear")
		}
		s.secrets[c.TargetRef] = stored
		return nil
	})
}

func (c *call) clearSecrets() ([]any, error) {
	cleared := 0
	err := c.front.with(c.SessionID, func(s *session) error {
		for ref := range s.secrets {
			if c.TargetRef == "" || c.TargetRef == ref {
				delete(s.secrets, ref)
				cleared++
			}
		}
		if cleared == 0 {
			return engines.Errorf(engines.CodeSilentZero, "no such secret was stored").WithHint("leave targetRef out to clear all of the session's")
		}
		return nil
	})
	return item("cleared", cleared), err
}

func (c *call) typeSecret(ctx context.Context) (*reply.Result, error) {
	var stored secret
	if err := c.front.with(c.SessionID, func(s *session) error {
		if stored = s.secrets[c.TargetRef]; stored.value == "" {
			return engines.Invalid("no secret is stored for %.60q", c.TargetRef).WithHint("call tb_secret_store with the same targetRef")
		}
		return nil
	}); err != nil {
		return nil, err
	}
	// A name such as Password fits a field on any site, so look where the tab is now.
	now := c.door(ctx, "browser", c.inTab())
	if now.Status.IsError() {
		return now, nil
	}
	if originOf(now.URL) != stored.origin {
		return nil, engines.Errorf(engines.CodeUnsafeActionBlocked, "nothing was typed, since the secret was stored for %s and the tab has left it", stored.origin).
			WithHint("check that this is the right site, and store the secret again")
	}
	c.Value, c.Sensitive = stored.value, true
	return c.act(ctx, "fill")
}
