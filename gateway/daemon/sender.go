package daemon

import (
	"bufio"
	"encoding/json"
	"net"
	"sync"
	"time"

	"browser-gateway/gates/safe"
)

// sender writes frames to a client. One that has hung up is not an error: its command has been cancelled.
type sender struct {
	mu     sync.Mutex
	buffer *bufio.Writer
}

func newSender(conn net.Conn) *sender { return &sender{buffer: bufio.NewWriter(conn)} }

func (s *sender) send(value any, flush bool) {
	s.mu.Lock()
	defer s.mu.Unlock()

	if json.NewEncoder(s.buffer).Encode(value) == nil && flush {
		_ = s.buffer.Flush()
	}
}

// keepAlive sends heartbeats, by which a client tells a slow command from a process that hangs.
func (s *sender) keepAlive() (stop func()) {
	stopped := make(chan struct{})
	var beating sync.WaitGroup
	beating.Go(safe.Func(func() {
		for {
			select {
			case <-stopped:
				return
			case <-time.After(heartbeatInterval):
				s.send(frame{}, true)
			}
		}
	}))
	return func() {
		close(stopped)
		beating.Wait()
	}
}

type writerFunc func([]byte)

func (w writerFunc) Write(data []byte) (int, error) {
	w(data)
	return len(data), nil
}

func (s *sender) streams() Streams {
	return Streams{
		Stdout:   writerFunc(func(data []byte) { s.send(frame{Stdout: data}, false) }),
		Stderr:   writerFunc(func(data []byte) { s.send(frame{Stderr: data}, false) }),
		Progress: func(message string) { s.send(frame{Progress: message}, true) },
	}
}
