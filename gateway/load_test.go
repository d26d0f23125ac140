package gateway_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/evidence/claims"
	"browser-gateway/evidence/page"
	"browser-gateway/gates"
	"browser-gateway/gateway"
	"browser-gateway/gateway/gatewaytest"
	"browser-gateway/gateway/reply"
	"browser-gateway/gateway/tools"
)

// slowVerdicts is a bare pipeline over a fake, in which judging a page ends with review.
func slowVerdicts(t *testing.T, f fake, review func(context.Context)) func(args) *reply.Result {
	cfg, err := config.Load(gatewaytest.Environ(t, nil))
	if err != nil {
		t.Fatal(err)
	}
	g := gateway.New(gateway.Options{
		Config: cfg, Gates: gates.New(cfg), Redactor: gates.NewRedactor(cfg), Log: slog.Default(), Catalog: tools.NewCatalog(f.specs()),
		Cursors: reply.CursorsInMemory(), Checker: new(claims.Judge),
		Review: func(ctx context.Context, _ *page.Page, _ []claims.Outcome) { review(ctx) },
	})
	t.Cleanup(g.Close)
	g.Register(f.specs()[0])
	return func(given args) *reply.Result {
		call := gateway.Call{Tool: "browser", Args: engines.Args{}}
		for name, value := range given {
			call.Args.Set(name, value)
		}
		return g.Call(t.Context(), call)
	}
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}

func TestLateVerdictsCostNoPageAndThenStop(t *testing.T) {
	for name, c := range map[string]struct {
		review func(ctx context.Context, first bool)
		status engines.Status
	}{
		"some in time": {func(ctx context.Context, first bool) {
			if !first {
				<-ctx.Done()
			}
		}, engines.Succeeded},
		"none in time": {func(ctx context.Context, _ bool) { <-ctx.Done() }, engines.TimedOut},
		"deaf":         {func(context.Context, bool) { time.Sleep(time.Minute) }, engines.TimedOut},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var begun atomic.Int32
				call := slowVerdicts(t, fake{"many": {Run: givingAll(slices.Repeat([]*page.Page{pageOf(fact)}, 50))}},
					func(ctx context.Context) { c.review(ctx, begun.Add(1) == 1) })
				started := time.Now()
				result := call(args{"url": "many", "claims": fact, "timeout_ms": 2000})
				took, begunByThen := time.Since(started), begun.Load()
				time.Sleep(time.Hour)
				if took > 3*time.Second || begun.Load() != begunByThen {
					t.Errorf("answered after %v, and then judged %d more pages", took, begun.Load()-begunByThen)
				}
				if result.Status != c.status || len(result.Pages) != 50 || (result.ClaimOutcomes[0].Verdict == claims.Supported) == (name == "deaf") {
					t.Fatalf("got %.1500s", result.Text())
				}
				for i, one := range result.Pages {
					if one.Content != fact || len(one.ClaimOutcomes) != 1 {
						t.Errorf("page %d: %s", i+1, one.JSON())
					}
				}
			})
		})
	}
}

func TestTheSlotCoversTheEvidenceStage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		call := slowVerdicts(t, fake{}, func(ctx context.Context) { sleep(ctx, 10*time.Second) })
		var calls sync.WaitGroup
		defer calls.Wait()
		for range gateway.MaxRunningCalls {
			calls.Go(func() { call(args{"url": "fine", "claims": fact}) })
		}
		synctest.Wait()
		if result := call(args{"url": "fine", "timeout_ms": 1000}); result.Error == nil || result.Error.Code != engines.CodeBusy {
			t.Errorf("got %s", result.Text())
		}
	})
}

func TestCallsOnASessionRunInOrderAndWaitWithoutASlot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const count = 2 * gateway.MaxRunningCalls
		var ran, want []int
		jobs := fake{"status": {OutOfTurn: true, Unrecorded: true, Run: giving(pageOf(fact))}}
		for i := range count {
			want = append(want, i)
			jobs[fmt.Sprint(i)] = engines.Job{Unrecorded: true, Run: func(ctx context.Context, sink engines.Sink) error {
				time.Sleep(time.Duration(count-i) * time.Millisecond)
				ran = append(ran, i)
				return giving(pageOf(fact))(ctx, sink)
			}}
		}
		g := startFake(t, nil, jobs)
		var calls sync.WaitGroup
		for i := range count {
			calls.Go(func() { g.Call("browser", args{"url": fmt.Sprint(i), "session": "s"}) })
			synctest.Wait()
		}
		started := time.Now()
		nextCallWorks(t, g)
		g.Call("browser", args{"url": "status", "session": "s"}).Succeeds()
		if waited := time.Since(started); waited > 0 {
			t.Errorf("calls that need no turn waited %v", waited)
		}
		g.Call("browser", args{"url": "0", "session": "s", "timeout_ms": 50}).Ends(engines.Failed, engines.CodeBusy)
		calls.Wait()
		if !slices.Equal(ran, want) {
			t.Errorf("they ran as %v", ran)
		}
	})
}

func TestZerosAndBlanksMeanTheDefaults(t *testing.T) {
	site := gatewaytest.Serve(t, gatewaytest.Routes{"/": gatewaytest.HTML("<p>" + fact)})
	g := gatewaytest.Start(t, nil)
	unset := map[engines.Kind]any{engines.String: "", engines.Integer: 0, engines.Boolean: false}
	for _, tool := range g.Tools()[:3] {
		given := args{}
		for _, argument := range g.SchemaOf(tool) {
			given[argument.Name] = unset[argument.Kind]
		}
		given["url"], given["claims"] = site.URL, fact
		g.Call(tool.Name, given).Succeeds().Shows(fact)
	}
	g.Call("browser", args{"url": site.URL, "limit": -1}).Ends(engines.Failed, engines.CodeInvalidRequest)
}

func TestNotRecordedGivesTheSystemsError(t *testing.T) {
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, "sessions"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	result := startFake(t, vars{"HOME": home}, nil).Call("browser", args{"url": "fine", "session": "s"}).Warns(engines.CodeNotRecorded)
	cause, ok := errors.AsType[*fs.PathError](result.Warnings[0])
	if !ok || result.Session != "" {
		t.Fatalf("got %s", result.Text())
	}
	result.Shows(cause.Err.Error())
}

func TestPolicyJudgesNoClaimOnAWall(t *testing.T) {
	site := gatewaytest.Serve(t, gatewaytest.Routes{"/": gatewaytest.Challenge("<p>" + fact)})
	result := gatewaytest.Start(t, nil).Call("browser", args{"url": site.URL, "command": "policy", "claims": fact, "browser": "never"}).Succeeds()
	if result.Policy == nil || result.ClaimOutcomes[0].Verdict != claims.Insufficient {
		t.Errorf("got %s", result.Text())
	}
}
