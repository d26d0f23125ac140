package gateway

import (
	"context"
	"errors"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"browser-gateway/engines"
	"browser-gateway/gates/budget"
)

// MaxRunningCalls is how many calls run before one has to queue.
const MaxRunningCalls = 64

// Memory is given back twice: when calls stop, and when what was kept warm has been let go.
const (
	idleAfter = 2 * time.Second
	coldAfter = budget.KeepWarm + 10*time.Second
)

// acquire queues the call until there is a slot for it.
func (g *Gateway) acquire(ctx context.Context) (release func(), err error) {
	select {
	case g.slots <- struct{}{}:
		return func() {
			<-g.slots
			g.idle.Reset(idleAfter)
			g.cold.Reset(coldAfter)
		}, nil
	case <-ctx.Done():
	}
	if errors.Is(ctx.Err(), context.Canceled) || len(g.slots) < cap(g.slots) {
		return nil, ctx.Err()
	}
	return nil, engines.Errorf(engines.CodeBusy, "%d calls were already running, and none ended in time", cap(g.slots)).
		WithHint("nothing was started; call again with fewer at once")
}

// onIdle gives memory back once calls have stopped: a server spends most of its life idle.
func (g *Gateway) onIdle() {
	if len(g.slots) == 0 {
		debug.FreeOSMemory()
	}
}

// Queues has the calls on each session, in the order in which they came. Its zero value is ready.
type Queues struct {
	mu     sync.Mutex
	byName map[string][]*Turn
}

// Turn is a call's place in the queue of its session. A nil Turn, that of a call with no session, never waits.
type Turn struct {
	queues  *Queues
	session string
	first   chan struct{} // closed once no earlier call is left
}

// Reserve takes the next place in a session's queue. A front that starts its calls side by side does this as it reads them.
func (g *Gateway) Reserve(session string) *Turn {
	if session == "" {
		return nil
	}
	q := g.Queues
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.byName == nil {
		q.byName = map[string][]*Turn{}
	}
	turn := &Turn{q, session, make(chan struct{})}
	if q.byName[session] == nil {
		close(turn.first)
	}
	q.byName[session] = append(q.byName[session], turn)
	return turn
}

func (t *Turn) isFirst() bool {
	if t == nil {
		return true
	}
	select {
	case <-t.first:
		return true
	default:
		return false
	}
}

// Wait returns once every earlier call on the session has ended.
func (t *Turn) Wait(ctx context.Context) error {
	if t.isFirst() {
		return nil
	}
	select {
	case <-t.first:
		return nil
	case <-ctx.Done():
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return ctx.Err()
	}
	return engines.Errorf(engines.CodeBusy, "an earlier call on this session was still running").
		WithHint("nothing was started; call again, or use a session of its own")
}

// Release gives the place up, whether or not its turn has come. Doing so again changes nothing.
func (t *Turn) Release() {
	if t == nil {
		return
	}
	q := t.queues
	q.mu.Lock()
	defer q.mu.Unlock()
	queue := slices.DeleteFunc(q.byName[t.session], func(other *Turn) bool { return other == t })
	if len(queue) == 0 {
		delete(q.byName, t.session)
		return
	}
	q.byName[t.session] = queue
	if !queue[0].isFirst() {
		close(queue[0].first)
	}
}
