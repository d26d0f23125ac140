//go:build linux && soak

// Package soak_test loads one gateway over MCP while its child processes are killed. Run it with `just soak`.
//
// It fails on a lost or crossed reply, a success that the site did not see, an order sent twice, an answer over 1 s late,
// or a process, goroutine or temporary file that is left. It also fails if the heap grows by 3 MB, the memory of all
// processes by half, or their temporary files to double. Claims use whichever models are installed.
package soak_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"go.uber.org/goleak"

	"browser-gateway/config"
	"browser-gateway/gateway/app"
	gt "browser-gateway/gateway/gatewaytest"
	"browser-gateway/gateway/internal/dev/proctree"
	"browser-gateway/gateway/mcpserver"
)

var (
	calls     = flag.Int("calls", 5000, "how many calls to make")
	callers   = flag.Int("callers", 32, "how many are made at once")
	killEvery = flag.Duration("kill-every", 4*time.Second, "the mean time between kills")
	seed      = flag.Uint64("seed", 1, "picks the calls and the victims")
)

const (
	maxLateness   = time.Second
	maxHeapGrowth = 3 << 20 // cut replies are kept for their cursors
)

// reply is what a host reads of a result.
type reply struct {
	Status, Content, Session string
	Error                    struct{ Code, Message string }
	Warnings                 []struct{ Code string }
	Truncated                struct{ Cursor string }
	ClaimOutcomes            []struct{ Verdict string }
	raw                      string
}

func (r reply) succeeded() bool { return r.Status == "succeeded" }

func (r reply) outcome() string {
	if r.Error.Code == "" || r.Error.Code == r.Status {
		return r.Status
	}
	return r.Error.Code
}

type soak struct {
	t       *testing.T
	client  *mcp.ClientSession
	site    *site
	shell   shell
	home    string
	started atomic.Int64

	mu       sync.Mutex
	outcomes map[string]map[string]int // by kind
	latest   time.Duration
}

func TestSoak(t *testing.T) {
	before := goleak.IgnoreCurrent()
	if err := proctree.AdoptOrphans(); err != nil {
		t.Fatal(err)
	}
	temporary, err := os.MkdirTemp("", "soak") // short, since Chromium puts a socket in it
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(temporary)
	home := t.TempDir()
	t.Setenv("TMPDIR", temporary)

	t.Run("load", func(t *testing.T) { start(t, home).run() })

	if left := awaitNoDescendants(10 * time.Second); len(left) > 0 {
		t.Errorf("processes are left: %v", left)
	}
	for _, pattern := range []string{filepath.Join(temporary, "*"), filepath.Join(home, "output", ".incoming-*")} {
		if left, _ := filepath.Glob(pattern); len(left) > 0 {
			t.Errorf("temporary files are left: %v", left)
		}
	}
	goleak.VerifyNone(t, before)
}

func start(t *testing.T, home string) *soak {
	standIn, _ := filepath.Abs("../../../../testdata/standin.mjs")
	plugin, _ := json.Marshal(map[string]any{"command": "node", "args": []string{standIn}, "tools": map[string]string{"echo": ""}})
	os.MkdirAll(filepath.Join(home, "engines"), 0o700)
	if err := os.WriteFile(filepath.Join(home, "engines", "echo.json"), plugin, 0o600); err != nil {
		t.Fatal(err)
	}
	s := &soak{t: t, site: serve(t), home: home, outcomes: map[string]map[string]int{}}
	environ := gt.Environ(t, gt.Vars{"HOME": home})
	delete(environ, config.Prefix+"MODEL")
	s.shell = buildShell(t, environ)
	g := gt.StartWith(t, environ, app.Options{Stderr: io.Discard})

	fromHost, toGateway := io.Pipe()
	fromGateway, toHost := io.Pipe()
	served := make(chan error, 1)
	go func() { served <- mcpserver.ServeStdio(context.Background(), g.Gateway, fromHost, toHost) }()
	var err error
	s.client, err = mcp.NewClient(&mcp.Implementation{Name: "soak", Version: "1"}, nil).
		Connect(t.Context(), &mcp.IOTransport{Reader: fromGateway, Writer: toGateway}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		s.client.Close()
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	return s
}

func (s *soak) run() {
	began := time.Now()
	stopKilling := killAtRandom(rand.New(rand.NewPCG(*seed, 0)), *killEvery)
	var heaps []uint64
	var peaks []usage
	const rounds = 5
	for round := range rounds {
		var group sync.WaitGroup
		for caller := range *callers {
			random := rand.New(rand.NewPCG(*seed, uint64(1+round**callers+caller)))
			group.Go(func() {
				for s.started.Load() < int64(*calls*(round+1)/rounds) {
					s.play(pick(random), fmt.Sprintf("n%016x", random.Uint64()))
				}
			})
		}
		peaks = append(peaks, peakUsage(group.Wait))
		heaps = append(heaps, liveHeap())
		s.t.Logf("%5d calls, %3.0f s, heap %.1f MB, %d goroutines", s.started.Load(), time.Since(began).Seconds(), float64(heaps[round])/(1<<20), runtime.NumGoroutine())
		s.t.Logf("      all processes: at most %d MB of memory and %d MB of temporary files; %d MB stored", peaks[round].memory>>20, peaks[round].temporary>>20, diskUse(s.home)>>20)
	}
	kills := stopKilling()
	s.t.Logf("killed: %v; the latest answer came %v after its deadline", kills, s.latest.Round(time.Millisecond))

	if heaps[rounds-1] > heaps[0]+maxHeapGrowth {
		s.t.Errorf("the heap grew: %v", heaps)
	}
	if last := peaks[rounds-1]; last.outgrows(peaks[0]) && last.outgrows(peaks[1]) {
		s.t.Errorf("the processes' memory or temporary files grew: %+v", peaks)
	}
	for _, victim := range victims {
		if kills[victim.name] == 0 {
			s.t.Errorf("no %s was killed; make more calls, or kill more often", victim.name)
		}
	}
	s.judgeOutcomes()
	s.site.judge(s.t)
	for _, k := range kinds { // with the killing over, everything works again
		if got := s.play(k, fmt.Sprintf("n%016x", rand.Uint64())); got != k.usually {
			s.t.Errorf("afterwards, %s gave %s", k.name, got)
		}
	}
}

// judgeOutcomes keeps a gateway that refuses everything from passing.
func (s *soak) judgeOutcomes() {
	for _, k := range kinds {
		counts, total := s.outcomes[k.name], 0
		for n := range maps.Values(counts) {
			total += n
		}
		s.t.Logf("%-18s %v", k.name, counts)
		if (counts[k.usually]+counts["engine_crashed"]+counts["engine_unavailable"])*10 < total*8 || counts[k.usually] == 0 {
			s.t.Errorf("%s should mostly give %s", k.name, k.usually)
		}
	}
}

func (s *soak) play(k kind, nonce string) (outcome string) {
	outcome = k.play(&visit{s, k.name, nonce})
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.outcomes[k.name] == nil {
		s.outcomes[k.name] = map[string]int{}
	}
	s.outcomes[k.name][outcome]++
	return outcome
}

// visit is one play of a kind. All that its pages say carries its nonce.
type visit struct {
	*soak
	kind, nonce string
}

func (v *visit) url(path string) string { return v.site.URL + path + "?n=" + v.nonce }

func (v *visit) fault(what string, r reply) {
	v.t.Errorf("%s %s: %s: %.600s", v.kind, v.nonce, what, r.raw)
}

func (v *visit) call(tool string, timeout time.Duration, args gt.Args) reply {
	args["format"] = "json"
	return v.checked(v.send(tool, timeout, args))
}

func (v *visit) send(tool string, timeout time.Duration, args gt.Args) (text string, late time.Duration) {
	v.started.Add(1)
	args["timeout_ms"] = timeout.Milliseconds()
	ctx, stop := context.WithTimeout(context.Background(), timeout+time.Minute)
	defer stop()
	began := time.Now()
	result, err := v.client.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: args})
	if err != nil {
		v.fault("the reply was lost: "+err.Error(), reply{})
		return "{}", 0
	}
	return result.Content[0].(*mcp.TextContent).Text, time.Since(began) - timeout
}

// checked holds every reply to being whole, in time, and this visit's own.
func (v *visit) checked(raw string, late time.Duration) (r reply) {
	r.raw = raw
	if err := json.Unmarshal([]byte(r.raw), &r); err != nil {
		v.fault(err.Error(), r)
	}
	if late > maxLateness {
		v.fault(fmt.Sprintf("%v late", late), r)
	}
	if slices.ContainsFunc(nonces.FindAllString(r.raw, -1), func(n string) bool { return n != v.nonce }) {
		v.fault("it holds another caller's page", r)
	}
	if r.Error.Code == "engine_failed" {
		v.fault("a kill should read as a crash", r)
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.latest = max(v.latest, late)
	return r
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only moves pools aside
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
