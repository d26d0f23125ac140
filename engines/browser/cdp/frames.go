package cdp

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"browser-gateway/engines/browser/driver"
)

// innerFramePatience is how long a frame may be between documents before it counts as gone.
const innerFramePatience = 500 * time.Millisecond

// worldName is our isolated world's. An extension cannot foresee it.
var worldName = "gateway-" + rand.Text()[:10]

// world is a frame's isolated world, or its page's.
type world struct {
	frame cdp.FrameID
	page  bool
}

// frame is where a world's scripts run at present.
type frame struct {
	session *session
	world   runtime.ExecutionContextID
	unique  string // unlike world, never reused by another process
	origin  string // for a page's world
}

// frames runs functions in the frames of one tab, whichever processes hold them.
type frames struct {
	top        cdp.FrameID
	topRequest atomic.Pointer[network.RequestID] // of its document; nil if the network is not watched

	mu       sync.Mutex
	worlds   map[world]*frame
	changed  chan struct{} // closed and replaced when worlds changes
	inner    map[target.SessionID]*session
	dialogIn cdp.FrameID
	ended    bool
}

func newFrames(tab target.ID) *frames {
	return &frames{top: cdp.FrameID(tab), worlds: map[world]*frame{}, changed: make(chan struct{}), inner: map[target.SessionID]*session{}}
}

// watch follows the frames of a session, and gives each the isolated script. It hands the sessions of
// other processes to prepare while they are still held.
func (fs *frames) watch(s *session, script string, prepare func(*session)) {
	on(s, runtime.ExecutionContextCreated, func(e *runtime.EventExecutionContextCreated) { fs.created(s, e.Context) })
	on(s, runtime.ExecutionContextDestroyed, func(e *runtime.EventExecutionContextDestroyed) {
		fs.drop(func(f *frame) bool { return f.unique == e.ExecutionContextUniqueID })
	})
	on(s, runtime.ExecutionContextsCleared, func(*runtime.EventExecutionContextsCleared) {
		fs.drop(func(f *frame) bool { return f.session == s })
	})
	on(s, target.AttachedToTarget, func(e *target.EventAttachedToTarget) {
		inner := s.conn.session(e.SessionID)
		fs.mu.Lock()
		fs.inner[inner.id] = inner
		fs.mu.Unlock()
		prepare(inner)
	})
	on(s, target.DetachedFromTarget, func(e *target.EventDetachedFromTarget) {
		fs.drop(func(f *frame) bool { return f.session.id == e.SessionID })
		s.conn.drop(e.SessionID, "Execution context was destroyed")
		fs.mu.Lock()
		defer fs.mu.Unlock()
		delete(fs.inner, e.SessionID)
	})
	send(s, page.Enable, page.EnableParams{})
	send(s, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script, WorldName: worldName, RunImmediately: new(true)})
	send(s, runtime.Enable, cdp.Empty{})
	send(s, target.SetAutoAttach, attachTo("iframe"))
}

func (fs *frames) created(s *session, c *runtime.ExecutionContextDescription) {
	var about struct {
		IsDefault bool        `json:"isDefault"`
		FrameID   cdp.FrameID `json:"frameId"`
	}
	if decode(c.AuxData, &about) != nil || !about.IsDefault && c.Name != worldName {
		return
	}
	origin := c.Origin
	if origin == "" || origin == "://" {
		origin = driver.Opaque
	}
	fs.mu.Lock()
	defer fs.mu.Unlock()
	fs.worlds[world{about.FrameID, about.IsDefault}] = &frame{s, c.ID, c.UniqueID, origin}
	fs.announce()
}

func (fs *frames) drop(gone func(*frame) bool) {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	maps.DeleteFunc(fs.worlds, func(_ world, f *frame) bool { return gone(f) })
}

// announce needs the lock.
func (fs *frames) announce() {
	close(fs.changed)
	fs.changed = make(chan struct{})
}

func (fs *frames) dialogOpened(e *page.EventJavascriptDialogOpening) {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	fs.dialogIn = e.FrameID
	fs.announce()
}

// dialogClosed keeps the next dialog from being taken for this frame's.
func (fs *frames) dialogClosed(*page.EventJavascriptDialogClosed) {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	fs.dialogIn = ""
}

// innerSessions are those of the frames that have a process of their own.
func (fs *frames) innerSessions() []*session {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	return slices.Collect(maps.Values(fs.inner))
}

// stop fails all calls, from now on too.
func (fs *frames) stop() {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	fs.ended = true
	fs.announce()
	for id, s := range fs.inner {
		s.conn.drop(id, "Target closed")
	}
}

func (fs *frames) hasFrame(id cdp.FrameID) bool {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	return id == fs.top || fs.worlds[world{id, true}] != nil
}

// idOf needs the lock for the frame of a dialog.
func (fs *frames) idOf(name driver.Frame) cdp.FrameID {
	if name == driver.DialogFrame {
		return fs.dialogIn
	}
	return cmp.Or(cdp.FrameID(name), fs.top)
}

// frame waits until the frame has a document to run the call in.
func (fs *frames) frame(ctx context.Context, c driver.Call) (*frame, error) {
	var tired <-chan time.Time
	if c.Frame != "" {
		tired = time.After(innerFramePatience)
	}
	for {
		fs.mu.Lock()
		id := fs.idOf(c.Frame) // anew each time: a tunnel may hear of a dialog later than Playwright does
		f, document, changed, ended := fs.worlds[world{id, c.PageWorld}], fs.worlds[world{id, true}], fs.changed, fs.ended
		fs.mu.Unlock()
		switch {
		case ended:
			return nil, driver.ErrGone
		case f == nil || document == nil || f.session != document.session: // it is between two documents
		case c.Origin != "" && c.Origin != document.origin:
			return nil, driver.ErrNavigated
		default:
			return f, nil
		}
		select {
		case <-changed:
		case <-tired:
			return nil, driver.ErrNavigated
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// Origin implements driver.Tab.
func (fs *frames) Origin(ctx context.Context, name driver.Frame) (string, error) {
	f, err := fs.frame(ctx, driver.Call{Frame: name, PageWorld: true})
	if err != nil {
		return "", err
	}
	return f.origin, nil
}
