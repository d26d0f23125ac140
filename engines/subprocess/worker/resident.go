package worker

import (
	"context"
	"log/slog"
	"time"

	"browser-gateway/gates/budget"
	"browser-gateway/gates/safe"
)

const (
	// A caller who runs out of time returns at once. The worker gets this long to finish, since
	// killing it at each short deadline would keep it from ever being loaded.
	loadPatience   = 2 * time.Minute
	answerPatience = 30 * time.Second
)

// Resident is a worker that is dear to start, such as a model's. It starts on first use, answers one call at a time, and exits when idle.
type Resident struct {
	name   string
	env    []string
	load   func(context.Context, *Conn) error
	log    *slog.Logger
	turn   chan struct{}
	closed context.Context
	close  context.CancelFunc

	// For the holder of the turn.
	worker *Worker
	idle   *time.Timer
}

// NewResident starts nothing. load makes a new worker ready.
func NewResident(name string, env []string, log *slog.Logger, load func(context.Context, *Conn) error) *Resident {
	r := &Resident{name: name, env: env, load: load, log: log.With("worker", name), turn: make(chan struct{}, 1)}
	r.closed, r.close = context.WithCancel(context.Background())
	return r
}

// Ask calls a method of the resident worker.
func (m Method[In, Out]) Ask(ctx context.Context, r *Resident, in In) (none Out, err error) {
	select {
	case r.turn <- struct{}{}:
	case <-ctx.Done():
		return none, ctx.Err()
	}
	var out Out
	done := safe.Async(func() error {
		defer func() { <-r.turn }()
		err := r.start()
		if err == nil && ctx.Err() == nil {
			patience, stop := context.WithTimeout(r.closed, answerPatience)
			defer stop()
			out, err = m.Call(patience, r.worker.Conn, in)
		}
		if err != nil {
			r.stop()
			return err
		}
		r.idle.Reset(budget.KeepWarm)
		return ctx.Err()
	})
	select {
	case err := <-done:
		return out, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

func (r *Resident) start() (err error) {
	if r.worker != nil {
		select {
		case <-r.worker.Done():
			r.log.Warn("model worker crashed", "stderr", r.worker.Stderr())
			r.stop()
		default:
			return nil
		}
	}
	if r.worker, err = Start(r.name, r.env, nil); err != nil {
		return err
	}
	r.log.Info("model worker started")
	r.idle = time.AfterFunc(budget.KeepWarm, safe.Func(r.stopInTurn))
	ctx, stop := context.WithTimeout(r.closed, loadPatience)
	defer stop()
	return r.load(ctx, r.worker.Conn)
}

func (r *Resident) stop() {
	if r.worker != nil {
		r.idle.Stop()
		r.worker.Stop()
		r.worker = nil
		r.log.Info("model worker ended")
	}
}

func (r *Resident) stopInTurn() {
	r.turn <- struct{}{}
	defer func() { <-r.turn }()
	r.stop()
}

// Close ends the worker.
func (r *Resident) Close() {
	r.close()
	r.stopInTurn()
}
