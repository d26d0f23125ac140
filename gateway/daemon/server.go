package daemon

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"browser-gateway/config"
	"browser-gateway/config/home"
	"browser-gateway/gates/safe"
)

const (
	watchInterval = 500 * time.Millisecond
	shrinkAfter   = 2 * time.Second // of quiet, memory is given back
)

// Service is what the process does. It must be safe for concurrent use.
type Service interface {
	Run(ctx context.Context, command json.RawMessage, streams Streams) Ending
	FreeProfile(name string)
	// Sessions are those for whose sake the process stays.
	Sessions() []string
	Close()
}

type server struct {
	Service

	build    string
	started  time.Time
	handlers sync.WaitGroup
	ended    chan struct{}
	end      func() // closes ended

	mu       sync.Mutex
	clients  int
	served   bool      // a request has come; until then, whoever started the process may be on their way
	lastLeft time.Time // zero once memory has been given back
	ending   bool
	waiting  []net.Conn // of clients that wait for the process's exit, which closes them
}

// Serve answers until no session is left, ctx ends, or the socket is deleted. It returns at once if another process serves the home.
// The caller, whose working folder is the socket's, must exit then.
func Serve(ctx context.Context, cfg *config.Config, service Service) error {
	folder := home.Daemon.In(cfg.Home)
	lock := flock.New(filepath.Join(folder, lockFile))
	defer lock.Close()
	if ours, err := acquire(ctx, cfg, lock); !ours {
		return err
	}
	defer service.Close()

	own, err := build(cfg)
	if err = errors.Join(err, makePrivate(folder), os.Chdir(folder)); err != nil {
		return err
	}
	_ = os.Remove(socketFile) // a killed process has left it
	listener, err := new(net.ListenConfig).Listen(ctx, "unix", socketFile)
	if err != nil {
		return err
	}
	s := &server{Service: service, build: own, started: time.Now(), ended: make(chan struct{})}
	s.end = sync.OnceFunc(func() { close(s.ended) })
	defer s.handlers.Wait()
	defer listener.Close()
	if err := os.Chmod(socketFile, 0o600); err != nil {
		return err
	}
	s.handlers.Go(safe.Func(func() { s.accept(ctx, listener) }, s.end))
	return s.watch(ctx, filepath.Join(folder, socketFile))
}

// acquire waits for a process that is exiting, and gives way to one that answers.
func acquire(ctx context.Context, cfg *config.Config, lock *flock.Flock) (ours bool, err error) {
	for end := time.Now().Add(startTimeout); time.Now().Before(end); time.Sleep(retryInterval) {
		if ours, err := lock.TryLock(); ours || err != nil {
			return ours, err
		}
		if other, err := Reach(ctx, cfg); err == nil {
			other.Close()
			return false, nil
		}
	}
	return false, errors.New("another process holds " + lock.Path() + ", and does not answer")
}

// watch returns when it is time to exit.
func (s *server) watch(ctx context.Context, socket string) error {
	made, err := os.Lstat(socket)
	if err != nil {
		return err
	}
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-s.ended:
			return nil
		case <-time.After(watchInterval):
		}
		if now, _ := os.Lstat(socket); now == nil || !os.SameFile(made, now) {
			return errors.New("the socket was deleted")
		}
		s.mu.Lock()
		ending, shrink := s.endIfUnused(), s.clients == 0 && !s.lastLeft.IsZero() && time.Since(s.lastLeft) > shrinkAfter
		if shrink {
			s.lastLeft = time.Time{}
		}
		s.mu.Unlock()
		if ending {
			return nil
		} else if shrink {
			debug.FreeOSMemory()
		}
	}
}

// endIfUnused reports whether the process is to exit, and then admits no more clients. It needs the lock.
func (s *server) endIfUnused() bool {
	s.ending = s.ending || s.clients == 0 && (s.served || time.Since(s.started) > greetingTimeout) && len(s.Sessions()) == 0
	return s.ending
}

func (s *server) accept(ctx context.Context, listener net.Listener) {
	defer s.end()
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		s.mu.Lock()
		if s.ending {
			_ = conn.Close() // it has not been greeted, so it will start another
		} else {
			s.clients++
			s.handlers.Go(safe.Func(func() { s.handle(ctx, conn) }))
		}
		s.mu.Unlock()
	}
}

func (s *server) handle(ctx context.Context, conn net.Conn) {
	out := newSender(conn)
	var r request
	var ending Ending
	err := safe.Call(func() error {
		out.send(Status{s.build, os.Getpid(), s.Sessions()}, true)
		_ = conn.SetReadDeadline(time.Now().Add(heartbeatTimeout)) // if that fails, so does the read
		if err := json.NewDecoder(io.LimitReader(conn, maxRequestBytes)).Decode(&r); err != nil {
			return err
		}
		ending = s.answer(ctx, conn, r, out)
		return nil
	})

	s.mu.Lock()
	s.clients--
	s.served, s.ending, s.lastLeft = s.served || err == nil, s.ending || r.Stop, time.Now()
	exits := s.endIfUnused()
	if ending.Last = exits && err == nil; ending.Last {
		s.waiting = append(s.waiting, conn)
	} else {
		defer conn.Close()
	}
	s.mu.Unlock()
	if err == nil {
		out.send(frame{End: &ending}, true)
	}
	if exits {
		s.end()
	}
}

// answer cancels the work once the client stops sending, as it does when it is interrupted or killed.
func (s *server) answer(ctx context.Context, conn net.Conn, r request, out *sender) (ending Ending) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	_ = conn.SetReadDeadline(time.Time{}) // if that fails, so does the read
	safe.Go(func() {
		defer cancel()
		_, _ = io.Copy(io.Discard, conn)
	})
	defer out.keepAlive()()

	if r.FreeProfile != "" {
		s.FreeProfile(r.FreeProfile)
	} else if r.Command != nil {
		ending = s.Run(ctx, r.Command, out.streams())
	}
	return ending
}
