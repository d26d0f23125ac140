package driver

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"browser-gateway/gates/budget"
	"browser-gateway/gates/safe"
)

// ExitWhenIdle makes a driver on first need, closes it when it has been idle for budget.KeepWarm, and then makes another.
func ExitWhenIdle(log *slog.Logger, start func() Driver) Driver {
	return &idler{log: log, start: start}
}

type idler struct {
	log   *slog.Logger
	start func() Driver

	mu      sync.Mutex
	current Driver
	users   int // contexts that are open, or on their way
	timer   *time.Timer
	closed  bool
	exiting sync.WaitGroup
}

func (d *idler) Open(ctx context.Context, options Options) (Context, error) {
	current := d.acquire()
	if current == nil {
		return nil, context.Canceled
	}
	c := &countedContext{release: sync.OnceFunc(d.release)}
	err := safe.Call(func() (err error) {
		c.Context, err = current.Open(ctx, options)
		return err
	})
	if err != nil {
		c.release()
		return nil, err
	}
	return c, nil
}

func (d *idler) acquire() Driver {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.current == nil && !d.closed {
		d.current = d.start()
	}
	d.users++
	d.stopTimer()
	return d.current
}

func (d *idler) stopTimer() {
	if d.timer != nil {
		d.timer.Stop()
		d.timer = nil
	}
}

func (d *idler) release() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.users--; d.users > 0 || d.closed {
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(budget.KeepWarm, safe.Func(func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		if d.timer == timer { // else it was stopped too late
			d.log.Info("closing an idle driver and its browsers")
			d.exit()
		}
	}))
	d.timer = timer
}

// exit needs the lock.
func (d *idler) exit() {
	d.stopTimer()
	if d.current != nil {
		d.exiting.Go(safe.Func(d.current.Close))
		d.current = nil
	}
}

func (d *idler) Close() {
	d.mu.Lock()
	d.closed = true
	d.exit()
	d.mu.Unlock()
	d.exiting.Wait()
}

type countedContext struct {
	Context
	release func()
}

func (c *countedContext) Close() {
	defer c.release()
	c.Context.Close()
}
