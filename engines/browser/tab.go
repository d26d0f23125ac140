package browser

import (
	"context"
	"errors"
	"net/http"
	"strconv"

	"browser-gateway/engines"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/gates"
)

// tab is a page and what its events have told of it.
type tab struct {
	window *window
	driver driver.Tab
	id     string
	opener *tab

	// Guarded by the window's lock.
	state
	logs

	// For the call that holds the session.
	allowedBy   *gates.Guard // of the latest command that may be on its page
	refs        refs
	seen        *snapshot // the latest that the caller was given
	recuts      []recut
	emulation   driver.Emulation
	scripted    int    // the document in which the caller's own script has run
	mockedIn    int    // the latest document that has lived under a mock which is gone
	rootsUnseen bool   // the driver could not look for closed shadow roots
	mouseAt     *point // where the last click or hover left the mouse
	mayBeDrawn  bool   // the present step missed its target on a page that draws controls
	replaced    bool   // we closed it because it hung
}

// state is a tab at one moment. Comparing two tells what happened between them.
type state struct {
	url        string
	resumeAt   string // the latest URL that can be opened again without sending anything twice
	loading    bool   // a navigation is under way
	started    int    // navigations begun
	documents  int    // navigations that led to a new document
	moves      int    // navigations within a document
	errorPage  bool
	navigation *request // the latest request for a document of the tab's own
	document   *request // the one that gave the present document
	dialog     *dialog
	popup      *tab             // the latest that it opened
	gone       driver.EventKind // Closed or Crashed
}

func newTab(w *window, d driver.Tab, number int) *tab {
	return &tab{window: w, driver: d, id: "t" + strconv.Itoa(number), state: state{url: "about:blank"}, scripted: -1, mockedIn: -1, allowedBy: w.Guard}
}

func (t *tab) observe(e driver.Event) {
	switch e.Kind {
	case driver.Closed, driver.Crashed:
		t.gone = e.Kind
	case driver.Navigating:
		t.loading = true
		t.started++
	case driver.Committed:
		t.url, t.loading, t.errorPage, t.document = e.URL, false, e.Failed, t.navigation
		t.documents++
		t.newDocument(t.document)
		t.noteResumable()
	case driver.Abandoned:
		t.loading = false
	case driver.Moved:
		if e.URL != t.url {
			t.url = e.URL
			t.moves++
			t.noteResumable()
		}
	case driver.DialogOpened:
		t.dialog = &dialog{e.Type, e.Text, t.window.redactor.Clip(e.Text, maxLogText), e.Suggestion}
	case driver.DialogClosed:
		t.dialog = nil
	default:
		if r := t.logs.observe(e, t.window.redactor); e.Top {
			t.navigation = r
		}
	}
}

func (t *tab) noteResumable() {
	if t.document != nil && t.document.method == http.MethodGet && !t.errorPage && !t.window.standIn.Load() {
		t.resumeAt = t.url
	}
}

func (t *tab) now() state {
	t.window.mu.Lock()
	defer t.window.mu.Unlock()
	return t.state
}

// response is how the server answered for the present document; 0 if none did.
func (t *tab) response() (int, http.Header) {
	t.window.mu.Lock()
	defer t.window.mu.Unlock()
	if t.document == nil {
		return 0, http.Header{}
	}
	return t.document.status, asHeader(t.document.header)
}

// unresponsive reports whether scripts cannot run in the tab just now. It needs the lock.
func (t *tab) unresponsive() bool { return t.loading || t.dialog != nil || t.gone != "" }

func (t *tab) responsive() bool {
	t.window.mu.Lock()
	defer t.window.mu.Unlock()
	return !t.unresponsive()
}

// guarded runs work on the page, and gives errInterrupted when the page leaves or raises a dialog.
func (t *tab) guarded(ctx context.Context, work func(context.Context) error) error {
	err := t.window.unless(ctx, t.unresponsive, work)
	if errors.Is(err, driver.ErrNavigated) || errors.Is(err, driver.ErrGone) {
		return errInterrupted
	}
	return err
}

// lost is the error for a tab that is no more; nil while it lives.
func (s state) lost() error {
	switch s.gone {
	case driver.Crashed:
		return engines.Errorf(engines.CodeEngineCrashed, "the tab or its browser crashed").
			WithHint("call again for a new one; an action under way may have landed, so look before you repeat it")
	case driver.Closed:
		return engines.Errorf(engines.CodeEngineCrashed, "the tab was closed").WithHint("give a url to open another")
	default:
		return nil
	}
}

// ofOneDocument runs a look at the page, and gives the URL that the browser has for what it saw.
func (t *tab) ofOneDocument(look func() error) (address string, err error) {
	before := t.now()
	if err := look(); err != nil {
		return "", err
	}
	if after := t.now(); after.documents == before.documents {
		return after.url, nil
	}
	return "", errInterrupted
}
