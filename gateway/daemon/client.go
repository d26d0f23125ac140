package daemon

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"time"

	"browser-gateway/config"
	"browser-gateway/config/home"
	"browser-gateway/engines/subprocess/proc"
	"browser-gateway/gates/safe"
)

// ErrNotRunning says that the home has no background process.
var ErrNotRunning = errors.New("no background process is running")

// Client is a connection, which serves one request.
type Client struct {
	Status

	conn   net.Conn
	frames *json.Decoder
}

// Reach connects to the process that is running, whatever its build.
func Reach(ctx context.Context, cfg *config.Config) (*Client, error) {
	conn, err := dial(ctx, home.Daemon.In(cfg.Home))
	if err != nil {
		return nil, ErrNotRunning
	}
	c := &Client{conn: conn, frames: json.NewDecoder(conn)}
	if err := c.receive(&c.Status, greetingTimeout); err != nil {
		c.Close()
		if errors.Is(err, os.ErrDeadlineExceeded) {
			return nil, errors.New("the background process does not answer")
		}
		return nil, ErrNotRunning // it was exiting
	}
	return c, nil
}

// Connect is Reach for a command: it stops a process of another build, which could not be relied on to run it.
func Connect(ctx context.Context, cfg *config.Config) (*Client, error) {
	c, err := Reach(ctx, cfg)
	if err != nil {
		return nil, err
	}
	own, err := build(cfg)
	if err == nil && own == c.Build {
		return c, nil
	}
	defer c.Close()
	if err == nil {
		err = c.ask(ctx, request{Stop: true})
	}
	return nil, errors.Join(ErrNotRunning, err)
}

// Start is Connect, but starts a process if there is none. Of several that start at once, all but one exit.
func Start(ctx context.Context, cfg *config.Config) (*Client, error) {
	const maxStarts = 3
	var exited <-chan struct{}
	for starts, end := 0, time.Now().Add(startTimeout); time.Now().Before(end) && ctx.Err() == nil; time.Sleep(retryInterval) {
		mayStart := exited == nil || isClosed(exited)
		c, err := Connect(ctx, cfg)
		switch {
		case !errors.Is(err, ErrNotRunning):
			return c, err
		case !mayStart:
		case starts == maxStarts:
			return nil, fmt.Errorf("the background process exits at once; %s says why", LogPath(cfg))
		default:
			if exited, err = spawn(cfg); err != nil {
				return nil, err
			}
			starts++
		}
	}
	return nil, errors.New("the background process did not start in time")
}

func isClosed(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}

// spawn gives the process no gate and no secret: each command brings its own.
func spawn(cfg *config.Config) (exited <-chan struct{}, err error) {
	const maxLogBytes = 1 << 20
	folder := home.Daemon.In(cfg.Home)
	self, err := os.Executable()
	if err = errors.Join(err, os.MkdirAll(folder, 0o700)); err != nil {
		return nil, err
	}
	if err := makePrivate(folder); err != nil {
		return nil, err
	}
	if info, err := os.Stat(LogPath(cfg)); err == nil && info.Size() > maxLogBytes {
		_ = os.Remove(LogPath(cfg))
	}
	log, err := os.OpenFile(LogPath(cfg), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	env := append(cfg.ChildEnv("GOMEMLIMIT"), config.Prefix+"HOME="+cfg.Home)
	return proc.Detach(proc.Spec{Path: self, Args: []string{CommandName}, Env: env, Dir: folder}, log)
}

// Stop ends the process, if there is one, once its commands have ended.
func Stop(ctx context.Context, cfg *config.Config) error { return tell(ctx, cfg, request{Stop: true}) }

// FreeProfile has the process, if there is one, close an idle session that holds the profile.
func FreeProfile(ctx context.Context, cfg *config.Config, profile string) error {
	return tell(ctx, cfg, request{FreeProfile: profile})
}

func tell(ctx context.Context, cfg *config.Config, r request) error {
	c, err := Reach(ctx, cfg)
	if errors.Is(err, ErrNotRunning) {
		return nil
	} else if err != nil {
		return err
	}
	defer c.Close()
	return c.ask(ctx, r)
}

func (c *Client) ask(ctx context.Context, r request) error {
	_, err := c.exchange(ctx, r, Streams{Stdout: io.Discard, Stderr: io.Discard})
	return err
}

// Run has the process run a command, which it cancels when ctx ends. After an error the command may have run.
func (c *Client) Run(ctx context.Context, command any, streams Streams) (Ending, error) {
	encoded, err := json.Marshal(command)
	if err != nil {
		return Ending{}, err
	}
	return c.exchange(ctx, request{Command: encoded}, streams)
}

func (c *Client) exchange(ctx context.Context, r request, streams Streams) (Ending, error) {
	_ = c.conn.SetWriteDeadline(time.Now().Add(heartbeatTimeout)) // if that fails, so does the write
	if err := json.NewEncoder(c.conn).Encode(r); err != nil {
		return Ending{}, err
	}
	defer context.AfterFunc(ctx, safe.Func(func() { _ = c.conn.(*net.UnixConn).CloseWrite() }))()
	for {
		var f frame
		switch err := c.receive(&f, heartbeatTimeout); {
		case err != nil:
			return Ending{}, err
		case f.Stdout != nil:
			_, _ = streams.Stdout.Write(f.Stdout)
		case f.Stderr != nil:
			_, _ = streams.Stderr.Write(f.Stderr)
		case f.Progress != "" && streams.Progress != nil:
			streams.Progress(f.Progress)
		case f.End != nil:
			if f.End.Last {
				_ = c.receive(&frame{}, heartbeatTimeout) // nothing more comes, so this waits for its exit
			}
			return *f.End, nil
		}
	}
}

func (c *Client) receive(into any, patience time.Duration) error {
	if err := c.conn.SetReadDeadline(time.Now().Add(patience)); err != nil {
		return err
	}
	return c.frames.Decode(into)
}

// Close hangs up.
func (c *Client) Close() { _ = c.conn.Close() }
