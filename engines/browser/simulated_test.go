package browser

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"browser-gateway/config"
	"browser-gateway/config/home"
	"browser-gateway/engines"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/engines/browser/driver/drivertest"
	"browser-gateway/gates"
	"browser-gateway/gates/budget"
	"browser-gateway/gates/safe"
)

const (
	shop        = "https://shop.example/"
	callTimeout = 30 * time.Second
)

// simulation is sessions on the fake driver, in simulated time.
type simulation struct {
	*testing.T
	*Sessions
	browser *drivertest.Driver
	logged  strings.Builder
}

// simulate fails if anything hangs, or a goroutine or a context outlives the sessions.
func simulate(t *testing.T, test func(*simulation)) {
	synctest.Test(t, func(t *testing.T) {
		s := &simulation{T: t, browser: new(drivertest.Driver)}
		cfg, log := &config.Config{Home: t.TempDir(), OutputDir: t.TempDir()}, slog.New(slog.NewTextHandler(&s.logged, nil))
		safe.SetLogger(log)
		d := driver.ExitWhenIdle(log, func() driver.Driver { return s.browser })
		s.Sessions = NewSessions(Options{
			Config: cfg, Log: log, Gates: gates.New(cfg), Redactor: gates.NewRedactor(cfg), Drivers: map[string]driver.Driver{"cdp": d},
			Egress: Egress{Guard: gates.NewGuard(cfg), Listen: func() Proxy { return drivertest.NoProxy{} }},
		})
		defer func() {
			d.Close()
			s.Close()
			if _, open := s.browser.Running(); open > 0 || s.incomingBytes.Load() != 0 {
				t.Errorf("%d contexts and %d bytes of downloads are left", open, s.incomingBytes.Load())
			}
		}()
		test(s)
	})
}

type reply struct {
	engines.Output
	err  *engines.Error
	text string // the page and the warnings
	took time.Duration
}

func (s *simulation) call(session, url string, sentences ...string) (r reply) {
	args := arguments{TabRequest: TabRequest{Session: session, URL: url}}
	for _, sentence := range sentences {
		do, operand, _ := strings.Cut(sentence, " ")
		if do == "click" {
			args.Steps = append(args.Steps, Step{Do: do, Target: operand})
		} else {
			args.Steps = append(args.Steps, Step{Do: do, Value: operand})
		}
	}
	ctx, stop := context.WithTimeout(s.Context(), callTimeout)
	defer stop()
	sink, began := new(engines.Collector), time.Now()
	sink.Finish(safe.Call(func() error { return s.serve(ctx, "cdp", &run{args: args, sink: sink, work: (*run).steps}) }))
	r.Output, r.err = sink.Result()
	r.text, r.took = fmt.Sprintf("%+v %+v", r.Page, r.Warnings), time.Since(began)
	return r
}

// want checks a reply's code, "" for success, and its words.
func (s *simulation) want(r reply, code engines.Code, words ...string) reply {
	s.Helper()
	if r.err == nil && code != "" || r.err != nil && r.err.Code != code {
		s.Errorf("want %q, got %#v: %s", code, r.err, r.text)
	}
	for _, word := range words {
		if !strings.Contains(fmt.Sprint(r.text, r.err), word) {
			s.Errorf("no %q in %v: %s", word, r.err, r.text)
		}
	}
	return r
}

func (s *simulation) sleep(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func TestWaitsEndWhenTheyShould(t *testing.T) {
	simulate(t, func(s *simulation) {
		for _, c := range []struct {
			step string
			code engines.Code
			took time.Duration
		}{
			{"wait 20s", "", 20 * time.Second},
			{"wait Arrived", "", drivertest.LateText},
			{"wait Never", engines.CodeTimeout, callTimeout - replyMargin},
			{"wait 40s", engines.CodeTimeout, callTimeout},
			{"click Missing", engines.CodeTargetMissing, targetTimeout},
		} {
			if took := s.want(s.call("", shop, c.step), c.code).took; took < c.took || took > c.took+100*time.Millisecond {
				s.Errorf("%s took %v, want %v", c.step, took, c.took)
			}
		}
	})
}

func TestIdleSessionsExpireAndThenTheBrowserExits(t *testing.T) {
	simulate(t, func(s *simulation) {
		s.want(s.call("a", shop), "")
		s.sleep(config.Idle(0).Duration() - time.Second)
		s.want(s.call("a", "", "wait 5s", "click Add"), "", "Count: 1") // it does not expire under a call
		s.sleep(config.Idle(0).Duration())
		s.want(s.call("a", "", "reload"), engines.CodeSessionExpired)
		s.sleep(budget.KeepWarm - time.Second)
		if running, open := s.browser.Running(); !running || open > 0 || len(s.List()) > 0 {
			s.Errorf("want a warm browser and no session, got %t, %d, %v", running, open, s.List())
		}
		s.sleep(time.Second)
		if running, _ := s.browser.Running(); running || !strings.Contains(s.logged.String(), "idle driver") {
			s.Errorf("the browser is running: %t; the log has %q", running, &s.logged)
		}
		s.want(s.call("b", shop, "click Add"), "", "Count: 1")
		s.End(s.Context(), "b")
		s.sleep(budget.KeepWarm - time.Second)
		s.want(s.call("c", shop), "")
		s.sleep(2 * budget.KeepWarm)
		s.want(s.call("c", "", "click Add"), "", "Count: 1")
		if strings.Contains(s.logged.String(), "replacing") {
			s.Error("the browser exited under a session")
		}
		s.cfg.SessionIdle.UnmarshalText([]byte("1s"))
		s.want(s.call("c", "", "wait 1100", "click Add"), "")
		s.sleep(time.Second)
		s.want(s.call("c", "", "reload"), engines.CodeSessionExpired)
	})
}

func TestTheBoundSparesNamedAndBusySessions(t *testing.T) {
	simulate(t, func(s *simulation) {
		busy := make(chan reply, 1)
		go func() { busy <- s.call("", shop, "wait 20s") }()
		s.sleep(time.Second)
		older := s.call("", shop).Session
		s.sleep(time.Second)
		newer := s.call("", shop).Session
		for i := range maxSessions - 2 {
			s.want(s.call(fmt.Sprint("named", i), shop), "")
		}
		if s.EngineOf(string(older)) != "" || s.EngineOf(string(newer)) == "" {
			s.Error("the longest idle of the unnamed sessions should have made room")
		}
		s.want(s.call("last", shop), "")
		if queued := s.want(s.call("queued", shop), ""); queued.took != 18*time.Second {
			s.Errorf("it should have queued until the running call ended, and took %v", queued.took)
		}
		s.want(<-busy, "")
		if refused := s.want(s.call("hopeless", shop), engines.CodeBusy); refused.took > 0 {
			s.Errorf("with every session named and idle, the refusal took %v", refused.took)
		}
		go s.call("named0", "", "wait 29s")
		go func() { time.Sleep(9 * time.Second); s.call("named1", "", "wait 29s") }()
		s.sleep(time.Second)
		s.want(s.call("outwaited", shop), engines.CodeBusy)
		if found, err := s.End(s.Context(), "last"); !found || err != nil {
			s.Fatal(found, err)
		}
		s.want(s.call("one-more", shop), "")
	})
}

func TestACrashBetweenCallsIsMendedAndLogged(t *testing.T) {
	simulate(t, func(s *simulation) {
		s.want(s.call("a", shop, "click Add"), "", "Count: 1")
		s.browser.Tabs()[0].End(driver.Crashed)
		s.want(s.call("a", ""), "", "tab_replaced", "Count: 0")
		s.browser.Crash()
		s.want(s.call("a", "", "click Add"), "", "the browser had died", "Count: 1")
		if log := s.logged.String(); !strings.Contains(log, "replacing a tab") || !strings.Contains(log, "replacing a browser") {
			s.Errorf("the log has %q", log)
		}
	})
}

func TestAnyProtocolCallMayFail(t *testing.T) {
	for name, fault := range map[string]func(context.Context, *drivertest.Driver) error{
		"error":     func(context.Context, *drivertest.Driver) error { return errors.New("refused") },
		"navigated": func(context.Context, *drivertest.Driver) error { return driver.ErrNavigated },
		"crash":     func(_ context.Context, d *drivertest.Driver) error { d.Crash(); return driver.ErrGone },
		"hang":      func(ctx context.Context, _ *drivertest.Driver) error { <-ctx.Done(); return ctx.Err() },
		"panic":     func(context.Context, *drivertest.Driver) error { panic("in the driver") },
	} {
		for n, reached := 1, true; reached && !t.Failed(); n++ {
			reached = false
			t.Run(fmt.Sprint(name, n), func(t *testing.T) {
				simulate(t, func(s *simulation) {
					s.persist = PersistNamed
					calls := 0
					s.browser.Before = func(ctx context.Context, _ string) error {
						if calls++; calls == n {
							return fault(ctx, s.browser)
						}
						return nil
					}
					r := s.call("a", shop, "click Add", "pdf", "wait Count: 1")
					s.sleep(time.Second) // for the recovery
					reached = calls >= n
					clicks := 0
					for _, tab := range s.browser.Tabs() {
						clicks += tab.Clicks
					}
					right := clicks == 1 && len(r.Files) == 1 && strings.Contains(r.text, "Count: 1")
					if r.err == nil && !right || !reached && r.err != nil || clicks > 1 || r.took > callTimeout+time.Second {
						s.Errorf("after %v and %d clicks: %v: %s", r.took, clicks, r.err, r.text)
					}
					calls = n
					s.want(s.call("a", shop, "click Add"), "", "Count: ")
				})
			})
		}
	}
}

func TestDownloadsAreBounded(t *testing.T) {
	simulate(t, func(s *simulation) {
		waiting := func() int {
			files, _ := filepath.Glob(filepath.Join(s.cfg.OutputDir, home.IncomingPrefix+"*", "*"))
			return len(files)
		}
		s.want(s.call("a", shop), "")
		tab := s.browser.Tabs()[0]
		for range 1000 {
			tab.Download(1)
		}
		if _, cancelled := tab.Cancelled.Load("1000"); waiting() != idleQuota.files || !cancelled {
			s.Errorf("%d files wait; the last was cancelled: %t", waiting(), cancelled)
		}
		if got := s.want(s.call("a", "", "click Add"), "", "passed their limit"); len(got.Files) != idleQuota.files {
			s.Errorf("got %v", got.Files)
		}
		if _, cancelled := tab.Cancelled.Load(tab.Download(idleQuota.bytes + 1)); waiting() > 0 || !cancelled {
			s.Errorf("a large download between calls: %d files wait; cancelled: %t", waiting(), cancelled)
		}
		if held := s.incomingBytes.Load(); held != 0 {
			s.Errorf("a cancelled download holds %d bytes against other sessions", held)
		}
		for _, c := range []struct {
			count int
			size  int64
			kept  int
		}{{1, maxDownloadBytes + 1, 0}, {3, maxDownloadBytes, 2}, {60, 1, stepsQuota.files}} {
			s.browser.OnClick = func(tab *drivertest.Tab) {
				for range c.count {
					tab.Download(c.size)
				}
			}
			if got := s.want(s.call("a", "", "click Add"), engines.CodeTooLarge); len(got.Files) != c.kept || waiting() > 0 {
				s.Errorf("%+v: %d were kept, and %d wait", c, len(got.Files), waiting())
			}
		}
		s.browser.OnClick = func(tab *drivertest.Tab) { tab.Download(1 << 20) }
		s.incomingBytes.Add(maxIncomingBytes) // other sessions'
		s.want(s.call("a", "", "click Add"), engines.CodeTooLarge)
		s.incomingBytes.Add(-maxIncomingBytes)
		s.want(s.call("a", "", "click Add"), "")
	})
}

func TestWhatCannotBeStoredIsNoSuccess(t *testing.T) {
	simulate(t, func(s *simulation) {
		os.Remove(s.cfg.OutputDir)
		os.WriteFile(s.cfg.OutputDir, nil, 0o600)
		s.want(s.call("a", shop, "pdf"), engines.CodeEngineFailed, s.cfg.OutputDir)
		s.browser.OnClick = func(tab *drivertest.Tab) { tab.Download(1) }
		s.want(s.call("a", shop, "click Add"), engines.CodeEngineFailed, s.cfg.OutputDir)
		s.persist = PersistNamed
		os.MkdirAll(s.store.Path("a"), 0o700)
		s.want(s.call("a", shop), engines.CodeSessionExpired, s.store.Path("a"))
	})
}
