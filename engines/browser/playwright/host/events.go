package host

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	pw "github.com/mxschmitt/playwright-go"

	"browser-gateway/engines/browser/driver"
	"browser-gateway/gates/safe"
)

// The handlers in this file run on the library's one reading goroutine, in the order of their events.

const (
	downloadCheck = 250 * time.Millisecond
	maxRequests   = 500 // that a tab remembers, as many as the engine lists
)

// exchange is a request with its redirects.
type exchange struct {
	id       string
	first    pw.Request
	response pw.Response
}

func (c *browsingContext) watch() {
	c.context.OnPage(c.opened)
	c.context.OnClose(c.lost)
	c.context.OnRequest(c.requested)
	c.context.OnResponse(func(r pw.Response) { c.about(r.Request(), func(t *tab) { t.responded(r) }) })
	c.context.OnRequestFinished(func(r pw.Request) { c.about(r, func(t *tab) { t.finished(r) }) })
	c.context.OnRequestFailed(func(r pw.Request) { c.about(r, func(t *tab) { t.finished(r) }) })
	c.context.OnConsole(func(m pw.ConsoleMessage) {
		if t := c.tabOf(m.Page()); t != nil {
			t.logged(m)
		}
	})
	c.context.OnDialog(func(d pw.Dialog) {
		if t := c.tabOf(d.Page()); t != nil {
			t.dialogOpened(d)
		} else {
			_ = d.Dismiss() // a popup's, before it has a tab: left open, it never would have
		}
	})
}

// described writes an exception as a console would.
func described(err error) string {
	thrown, ok := errors.AsType[*pw.Error](err)
	switch {
	case !ok:
		return err.Error()
	case thrown.Stack != "" && strings.Contains(thrown.Stack, thrown.Message):
		return thrown.Stack
	case thrown.Name != "":
		return thrown.Name + ": " + thrown.Message
	}
	return thrown.Message
}

// closed tells a tab that was closed from one whose browser died, which Playwright reports alike.
func (t *tab) closed() {
	if _, err := t.owner.context.Cookies("http://localhost/"); err != nil {
		t.end(driver.Crashed)
	}
	t.end(driver.Closed)
}

func (t *tab) logged(m pw.ConsoleMessage) {
	level := "log"
	switch m.Type() {
	case "error", "warning", "info", "debug":
		level = m.Type()
	case "assert":
		level = "error"
	}
	// A line without arguments is the browser's own remark, mostly on a request whose failure is told anyway.
	if len(m.Args()) > 0 && m.Type() != "timeStamp" { // Firefox logs the marks of a profiler too
		t.emit(driver.Event{Kind: driver.Logged, Type: level, Text: m.Text()})
	}
}

// exchangeOf needs the lock.
func (t *tab) exchangeOf(r pw.Request) *exchange {
	for r.RedirectedFrom() != nil {
		r = r.RedirectedFrom()
	}
	for _, e := range slices.Backward(t.exchanges) {
		if e.first == r {
			return e
		}
	}
	e := &exchange{id: strconv.Itoa(t.owner.host.nextID()), first: r}
	t.exchanges = append(t.exchanges[max(0, len(t.exchanges)-maxRequests+1):], e)
	return e
}

func (t *tab) requested(r pw.Request) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if isTop(r) {
		t.destination = r
		if r.RedirectedFrom() == nil {
			t.loading = true
			t.emit(driver.Event{Kind: driver.Navigating})
		}
	}
	t.emit(driver.Event{Kind: driver.Requested, ID: t.exchangeOf(r).id, URL: r.URL(), Method: r.Method(), Type: r.ResourceType(), Top: isTop(r), Header: r.Headers()})
}

func (t *tab) responded(r pw.Response) {
	t.mu.Lock()
	defer t.mu.Unlock()
	e := t.exchangeOf(r.Request())
	e.response = r
	t.emit(driver.Event{Kind: driver.Responded, ID: e.id, Status: r.Status(), Header: r.Headers()})
}

func (t *tab) finished(r pw.Request) {
	t.mu.Lock()
	defer t.mu.Unlock()
	event := driver.Event{Kind: driver.Finished, ID: t.exchangeOf(r).id}
	if err := r.Failure(); err != nil {
		event.Failed, event.Text = true, err.Error()
	}
	if r.RedirectedTo() == nil {
		t.emit(event)
	}
	if event.Failed && r == t.destination {
		t.navigationFailed(event.Text)
	}
}

func (t *tab) dialogOpened(d pw.Dialog) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.dialog = d
	t.emit(driver.Event{Kind: driver.DialogOpened, Type: d.Type(), Text: d.Message(), Suggestion: d.DefaultValue()})
}

func (t *tab) dialogClosed(d pw.Dialog) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.dialog == d {
		t.dialog = nil
		t.emit(driver.Event{Kind: driver.DialogClosed})
	}
}

func (t *tab) downloading(d pw.Download) {
	id := strconv.Itoa(t.owner.host.nextID())
	t.emit(driver.Event{Kind: driver.DownloadBegan, ID: id, URL: d.URL(), Text: d.SuggestedFilename()})
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.destination != nil && t.destination.URL() == d.URL() {
		t.abandon()
	}
	t.owner.host.downloads.put(id, d)
	safe.Go(func() { t.receive(id, d) })
}

// receive tells how a download grows, and how it ends.
func (t *tab) receive(id string, d pw.Download) {
	b := t.owner.browser
	ended := driver.Event{Kind: driver.DownloadEnded, ID: id, Text: filepath.Join(t.owner.Downloads, id), Failed: true}
	b.receiving.Add(1)
	defer func() {
		t.emit(ended)
		_ = d.Delete() // or it goes with its context
		b.receiving.Add(-1)
		b.host.downloads.remove(id)
	}()
	saved := safe.Async(func() error { return d.SaveAs(ended.Text) })
	for {
		select {
		case <-time.After(downloadCheck):
			// Playwright tells nothing of progress, nor which file is whose. Their sum is right.
			t.emit(driver.Event{Kind: driver.DownloadGrew, ID: id, Bytes: bytesIn(b.incoming) / b.receiving.Load()})
		case err := <-saved:
			if err != nil {
				ended.Cause = err.Error()
			} else if info, err := os.Stat(ended.Text); err == nil {
				ended.Bytes, ended.Failed = info.Size(), false
			}
			return
		}
	}
}

func (h *host) cancelDownload(id string) {
	if d, ok := h.downloads.get(id); ok {
		safe.Go(func() { _ = d.Cancel() }) // it may just have ended
	}
}

func bytesIn(folder string) (total int64) {
	files, _ := os.ReadDir(folder) // unreadable, it cannot be written either
	for _, file := range files {
		if info, err := file.Info(); err == nil {
			total += info.Size()
		}
	}
	return total
}
