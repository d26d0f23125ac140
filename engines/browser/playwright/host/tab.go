package host

import (
	"cmp"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	pw "github.com/mxschmitt/playwright-go"

	"browser-gateway/engines"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/gates/safe"
)

// endPatience is how long the news of a tab's end may trail an error that implies it.
const endPatience = time.Second

type tab struct {
	owner     *browsingContext
	id        int
	page      pw.Page // set before bound is closed
	bound     chan struct{}
	devtools  func() (pw.CDPSession, error) // Chromium only
	target    atomic.Value                  // Chromium's name for it, once devtools has run
	worlds    func() (worlds, error)
	arrivals  atomic.Int64
	insecure  atomic.Bool
	throttled atomic.Bool
	unwanted  atomic.Bool // closed before it had a page
	ending    sync.Once
	ended     chan struct{}

	hands   sync.Mutex
	pointer [2]float64

	mu          sync.Mutex
	loading     bool
	destination pw.Request // the latest for a document of its own
	dialog      pw.Dialog
	exchanges   []*exchange
}

func (t *tab) emit(e driver.Event) {
	_ = Happened.Send(t.owner.host.conn, TabEvent{Context: t.owner.id, Tab: t.id, Event: e}) // plain data always encodes
}

func (t *tab) end(how driver.EventKind) {
	t.ending.Do(func() {
		t.emit(driver.Event{Kind: how})
		t.owner.host.tabs.remove(t.id)
		close(t.ended)
	})
}

func (t *tab) awaitEnd() { within(endPatience, t.ended) }

func (h *host) closeTab(to To[none]) error {
	t, ok := h.tabs.get(to.ID)
	if !ok {
		return nil
	}
	if !t.hasPage() {
		t.unwanted.Store(true)
		t.emit(driver.Event{Kind: driver.Closed})
		return nil
	}
	if t.owner.browser.devtools != nil {
		safe.Go(func() { _ = t.send("Runtime.terminateExecution", nil, nil) }) // the tab may be gone first
	}
	err := t.page.Close()
	t.awaitEnd()
	return err
}

func (t *tab) answer(reply Reply) (err error) {
	t.mu.Lock()
	dialog := t.dialog
	t.mu.Unlock()
	switch {
	case dialog == nil:
		return errors.New("no dialog is open")
	case reply.Accept:
		err = dialog.Accept(reply.Text)
	default:
		err = dialog.Dismiss()
	}
	t.dialogClosed(dialog)
	return err
}

func (t *tab) emulate(e driver.Emulation) error {
	inChromium := t.owner.browser.devtools != nil
	if !inChromium && e.Mobile {
		return t.unsupported("emulate a device")
	} else if !inChromium && e.Network != "" {
		return t.unsupported("emulate a network")
	}
	e.Width, e.Height = cmp.Or(e.Width, driver.DefaultWidth), cmp.Or(e.Height, driver.DefaultHeight)
	if err := t.page.SetViewportSize(e.Width, e.Height); err != nil {
		return err
	}
	if e.ColorScheme != "" {
		if err := t.page.EmulateMedia(pw.PageEmulateMediaOptions{ColorScheme: new(pw.ColorScheme(e.ColorScheme))}); err != nil {
			return err
		}
	}
	if inChromium {
		return t.emulateDevice(e)
	}
	return nil
}

func (t *tab) unsupported(what string) error {
	return engines.Errorf(engines.CodeCapabilityUnsupported, "%s cannot %s", t.owner.Browser.Name, what).WithHint("use browser=chromium")
}

func (t *tab) capture(c driver.Capture) ([]byte, error) {
	if c.PDF && t.owner.browser.devtools == nil {
		return nil, t.unsupported("print a PDF")
	} else if c.PDF {
		return t.page.PDF(pw.PagePdfOptions{PrintBackground: new(true)})
	}
	// Hiding the caret would restyle the page, which would count as an effect.
	options := pw.PageScreenshotOptions{Caret: pw.ScreenshotCaretInitial, Timeout: new(0.0)}
	if box := c.Clip; box != nil {
		options.FullPage, options.Clip = new(true), &pw.Rect{X: box.X, Y: box.Y, Width: box.Width, Height: box.Height}
	}
	return t.page.Screenshot(options)
}

// exchange is a copy, and empty if the tab no longer knows of it.
func (t *tab) exchange(id string) exchange {
	t.mu.Lock()
	defer t.mu.Unlock()

	if at := slices.IndexFunc(t.exchanges, func(e *exchange) bool { return e.id == id }); at >= 0 {
		return *t.exchanges[at]
	}
	return exchange{}
}

func (t *tab) body(id string) ([]byte, error) {
	if response := t.exchange(id).response; response != nil {
		return response.Body()
	}
	return nil, errors.New("the request has no response")
}

func (t *tab) requestBody(id string) ([]byte, error) {
	if request := t.exchange(id).first; request != nil {
		return request.PostDataBuffer()
	}
	return nil, errors.New("the request is no longer known")
}
