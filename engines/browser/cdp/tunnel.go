package cdp

import (
	"io"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"browser-gateway/gates/safe"
)

// Tunnel gives isolated worlds to a tab that another client of Chromium drives. That client carries its messages.
// It has the methods of driver.Tab that concern frames: Origin, Eval, Child and ClosedRoots.
type Tunnel struct {
	*frames
	conn *conn
}

// NewTunnel puts the script into each frame of the tab, and into each that is to come.
func NewTunnel(tab, script string, carry func(message []byte) error) *Tunnel {
	carrier := &carrier{carry: carry, closed: make(chan struct{})}
	t := &Tunnel{frames: newFrames(target.ID(tab)), conn: newConn(carrier)}
	var prepare func(*session)
	prepare = func(s *session) {
		t.watch(s, script, prepare)
		send(s, runtime.RunIfWaitingForDebugger, cdp.Empty{})
	}
	root := t.conn.session("")
	on(root, page.JavascriptDialogOpening, t.dialogOpened)
	on(root, page.JavascriptDialogClosed, t.dialogClosed)
	prepare(root)
	safe.Go(func() {
		defer t.stop()
		t.conn.serve()
	})
	return t
}

// Receive takes the tab's next message. It does not block.
func (t *Tunnel) Receive(message []byte) { t.conn.dispatch(message) }

// Close fails all calls.
func (t *Tunnel) Close() { t.conn.transport.close() }

// carrier is a transport whose incoming messages go to Tunnel.Receive, so that they stay in order with the client's own events.
type carrier struct {
	carry   func([]byte) error
	closing sync.Once
	closed  chan struct{}
}

func (c *carrier) read() ([]byte, error) {
	<-c.closed
	return nil, io.EOF
}

func (c *carrier) write(messages [][]byte) error {
	for _, message := range messages {
		if err := c.carry(message); err != nil {
			return err
		}
	}
	return nil
}

func (c *carrier) close() { c.closing.Do(func() { close(c.closed) }) }
