package cdp

import (
	"cmp"
	"context"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"browser-gateway/engines/browser/driver"
	"browser-gateway/gates/safe"
)

// What a tab keeps of responses, so that their bodies can be asked for.
const (
	bodyBuffer    = 16 << 20
	maxBodyBuffer = 4 << 20

	maxBodyInEvent = 32 << 10 // of a request. A larger one has to be asked for before the page is left
)

type tab struct {
	*frames
	owner     *browsingContext
	id        target.ID
	session   *session
	userAgent string
	prepared  chan struct{}

	mu       sync.Mutex
	loading  cdp.LoaderID // the navigation under way
	insecure bool
	drag     *input.DragData

	inputMu sync.Mutex
	hands   hands
}

// newTab prepares a target that is being held, and lets it run.
func newTab(c *browsingContext, s *session, id target.ID, userAgent string) *tab {
	t := &tab{
		frames: newFrames(id), owner: c, id: id, session: s, userAgent: userAgent, prepared: make(chan struct{}),
	}
	t.watchNavigation()
	on(s, inspector.TargetCrashed, func(*inspector.EventTargetCrashed) { t.crashed() })
	on(s, input.DragIntercepted, func(e *input.EventDragIntercepted) {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.drag = e.Data
	})
	send(s, input.SetInterceptDrags, input.SetInterceptDragsParams{Enabled: !c.options.Headed && !c.options.Attached})
	send(s, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	if !c.options.Headed && !c.options.Attached {
		send(s, emulation.SetDeviceMetricsOverride, metrics(driver.Emulation{}))
	}
	t.prepare(s)
	tree := start(s, page.GetFrameTree, cdp.Empty{})
	safe.Go(func() { t.catchUp(tree) }, t.crashed)
	return t
}

// crashed gives up a tab whose process has died, or of which we have lost track through a panic.
func (t *tab) crashed() {
	b := t.owner.browser
	b.log.Warn("tab crashed")
	defer send(b.root, target.CloseTarget, target.CloseTargetParams{TargetID: t.id})
	b.lost(t.session.id, driver.Crashed)
}

// catchUp waits until the preparation has reached the page. A popup's first
// navigation can overtake it, and then no event tells of its arrival.
func (t *tab) catchUp(frames func(context.Context) (page.GetFrameTreeResult, error)) {
	defer close(t.prepared)
	if tree, err := frames(context.Background()); err == nil {
		if f := tree.FrameTree.Frame; f.LoaderID != "" && t.stopLoading(f.LoaderID) {
			t.emit(committed(f))
		}
	}
}

// prepare is what the tab and each frame in another process need alike.
func (t *tab) prepare(s *session) {
	s.onPanic = t.crashed
	t.watchConsole(s)
	t.watchNetwork(s)
	on(s, fetch.RequestPaused, func(e *fetch.EventRequestPaused) { safe.Go(func() { t.admit(s, e) }, t.crashed) })

	send(s, fetch.Enable, t.owner.heldRequests())
	scripts := t.owner.options.Scripts
	t.watch(s, scripts.Isolated, t.prepare)
	send(s, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: scripts.Tracer, RunImmediately: new(true)})
	send(s, network.Enable, network.EnableParams{MaxTotalBufferSize: new(int64(bodyBuffer)), MaxResourceBufferSize: new(int64(maxBodyBuffer)), MaxPostDataSize: new(int64(maxBodyInEvent))})
	if !t.owner.options.Headed && !t.owner.options.Attached {
		send(s, setUserAgent, driver.UserAgentOverride(t.userAgent))
	}
	send(s, runtime.RunIfWaitingForDebugger, cdp.Empty{})
}

func (t *tab) emit(e driver.Event) { t.owner.options.Listen(t, e) }

func (t *tab) end(how driver.EventKind) {
	t.emit(driver.Event{Kind: how})
	t.stop()
}

func (t *tab) Go(ctx context.Context, move driver.Move) error {
	switch {
	case move.Stop:
		return do(ctx, t.session, page.StopLoading, cdp.Empty{})
	case t.owner.elsewhere && isFile(move.URL):
		return NoRemoteFiles()
	case move.URL != "":
		return do(ctx, t.session, page.Navigate, page.NavigateParams{URL: move.URL})
	case move.Delta == 0:
		return do(ctx, t.session, page.Reload, page.ReloadParams{})
	}
	history, err := call(ctx, t.session, page.GetNavigationHistory, cdp.Empty{})
	if err != nil {
		return err
	}
	to := int(history.CurrentIndex) + move.Delta
	if to < 0 || to >= len(history.Entries) || to == 0 && history.Entries[0].URL == blank {
		return driver.ErrNoHistory
	}
	return do(ctx, t.session, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: history.Entries[to].ID})
}

func (t *tab) Answer(ctx context.Context, accept bool, text string) error {
	return do(ctx, t.session, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: accept, PromptText: text})
}

func metrics(e driver.Emulation) emulation.SetDeviceMetricsOverrideParams {
	width, height := int64(cmp.Or(e.Width, driver.DefaultWidth)), int64(cmp.Or(e.Height, driver.DefaultHeight))
	return emulation.SetDeviceMetricsOverrideParams{
		Width: width, Height: height, ScreenWidth: width, ScreenHeight: height, DeviceScaleFactor: cmp.Or(e.Scale, 1), Mobile: e.Mobile,
	}
}

// emulateNetworkConditions is deprecated, but older browsers lack the two commands that replace it.
var emulateNetworkConditions = cdp.Command[map[string]any, cdp.Empty]{Method: "Network.emulateNetworkConditions"}

var setUserAgent = cdp.Command[map[string]any, cdp.Empty]{Method: "Emulation.setUserAgentOverride"}

// sessions are those of all the tab's processes.
func (t *tab) sessions() []*session { return append([]*session{t.session}, t.innerSessions()...) }

func (t *tab) Emulate(ctx context.Context, e driver.Emulation) error {
	send(t.session, setUserAgent, driver.UserAgentOverride(cmp.Or(e.UserAgent, t.userAgent)))
	send(t.session, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: e.Mobile})
	send(t.session, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: e.ColorScheme}},
	})
	for _, s := range t.sessions() {
		send(s, emulateNetworkConditions, e.NetworkConditions())
	}
	return do(ctx, t.session, emulation.SetDeviceMetricsOverride, metrics(e))
}

func (t *tab) Capture(ctx context.Context, c driver.Capture) ([]byte, error) {
	if c.PDF {
		printed, err := call(ctx, t.session, page.PrintToPDF, page.PrintToPDFParams{PrintBackground: new(true)})
		return printed.Data, err
	}
	params := page.CaptureScreenshotParams{OptimizeForSpeed: new(true)}
	if box := c.Clip; box != nil {
		params.Clip, params.CaptureBeyondViewport = &page.Viewport{X: box.X, Y: box.Y, Width: box.Width, Height: box.Height, Scale: 1}, new(true)
	}
	send(t.session, page.BringToFront, cdp.Empty{}) // a tab behind another paints nothing
	shot, err := call(ctx, t.session, page.CaptureScreenshot, params)
	return shot.Data, err
}

func (t *tab) Body(ctx context.Context, request string) ([]byte, error) {
	response, err := callAny(ctx, t.sessions(), network.GetResponseBody, network.GetResponseBodyParams{RequestID: network.RequestID(request)})
	return response.Body, err
}

func (t *tab) RequestBody(ctx context.Context, request string) ([]byte, error) {
	sent, err := callAny(ctx, t.sessions(), network.GetRequestPostData, network.GetRequestPostDataParams{RequestID: network.RequestID(request)})
	return sent.PostData, err
}

// callAny gives the answer of the first session that has one.
func callAny[P, R any](ctx context.Context, sessions []*session, command cdp.Command[P, R], params P) (result R, err error) {
	for _, s := range sessions {
		if result, err = call(ctx, s, command, params); err == nil {
			break
		}
	}
	return result, err
}

func (t *tab) Close() {
	ctx, stop := context.WithTimeout(context.Background(), closeTimeout)
	defer stop()
	send(t.session, runtime.TerminateExecution, cdp.Empty{})
	_ = do(ctx, t.owner.browser.root, target.CloseTarget, target.CloseTargetParams{TargetID: t.id}) // it may be gone already
}
