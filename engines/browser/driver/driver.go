// Package driver is the narrow interface between the browser engine and a real
// browser. Targets, waiting, effects and policy are written once above it, so a
// driver only moves tabs, runs functions, sends input and reports what it sees.
//
// Every method that takes a context returns when that ends, whatever the page does.
// All are safe for concurrent use.
package driver

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"browser-gateway/engines"
)

// Driver starts browsers on first need, and again after they die.
type Driver interface {
	Open(context.Context, Options) (Context, error)

	// Close ends every browser that it started.
	Close()
}

// Options describes a browsing context.
type Options struct {
	Browser    string // chromium, firefox or webkit; "" is chromium
	ProfileDir string // a persistent profile; "" is a throwaway one
	Attached   bool   // the browser that the user already has open, with its own cookies
	Headed     bool

	Proxy     string // host:port of the proxy that all traffic must pass, loopback too
	Downloads string // the folder for downloads
	Scripts   Scripts

	// Admit is asked before each request for a document or a file, redirects included. Where
	// Proxy cannot be applied, or after HoldAll, it is asked before every request. It may block.
	Admit func(Request) Admission

	// Listen gets each tab's events in order, the first being Opened. It must not block.
	Listen func(Tab, Event)
}

// Scripts run in every frame before the page's own.
type Scripts struct {
	Isolated string // in a world of its own, which calls reach
	Tracer   string // in the page's world
	Shared   string // in the page's world, in place of both, where the browser has no other
}

// Request is one that waits for admission.
type Request struct {
	URL       string
	Method    string
	Header    map[string]string
	Document  bool
	Top       bool // a document for the tab itself, not for a frame
	Unproxied bool // no proxy will check its address
}

// Admission is the answer to a Request.
type Admission struct {
	Allow bool
	// Reply, if set, answers without asking the site.
	Reply *Reply
	// Header, if set, takes the place of the request's, for this hop alone. Only Chromium can do that.
	Header map[string]string
	// Insecure, for a Top request, lets the tab accept bad certificates until the next one.
	Insecure bool
}

// Reply is an answer of our own. With no Status, the request fails as if the connection had broken.
type Reply struct {
	Status int
	Header map[string]string
	Body   string
}

// Phrase words the status. Chromium refuses one without, unless it knows it itself.
func (r *Reply) Phrase() string { return cmp.Or(http.StatusText(r.Status), "Unknown") }

// Context is a set of tabs that share cookies and storage.
type Context interface {
	// NewTab opens a blank tab. Its Opened event has been delivered when it returns.
	NewTab(context.Context) (Tab, error)
	Cookies(context.Context) ([]Cookie, error)
	SetCookies(context.Context, []Cookie) error
	// HoldAll says whether every request waits for admission, which slows a page down.
	HoldAll(ctx context.Context, all bool) error
	Close()
}

// Tab is one page. Values are comparable, and the same in every event.
type Tab interface {
	// Go starts a navigation, having delivered Navigating if another document is to
	// load. It may return before that ends; events tell how it did.
	Go(context.Context, Move) error

	// Origin is that of the document in a frame, as the browser knows it, or Opaque.
	Origin(context.Context, Frame) (string, error)
	// Eval calls a JavaScript function in a frame's isolated world, awaits it, and returns its value as JSON.
	Eval(context.Context, Call) (json.RawMessage, error)

	// Child calls a function that returns a frame element, and names the frame inside it.
	Child(context.Context, Call) (Frame, error)

	// ClosedRoots calls the function with each closed shadow root that the frame's
	// markup declared, and then with the call's argument. It may be errors.ErrUnsupported.
	ClosedRoots(context.Context, Call) error

	// Input sends real events in order, and returns when the page has handled them.
	Input(context.Context, ...Input) error

	// Answer closes the open dialog.
	Answer(ctx context.Context, accept bool, text string) error

	Emulate(context.Context, Emulation) error
	Capture(context.Context, Capture) ([]byte, error)

	// Body is the response to a request that an event named.
	Body(ctx context.Context, request string) ([]byte, error)

	// RequestBody is what such a request sent, where its event did not say.
	RequestBody(ctx context.Context, request string) ([]byte, error)
	// CancelDownload does not block, and works after the tab has closed. DownloadEnded still follows.
	CancelDownload(id string)

	// Close ends the tab even if its script never yields, without asking the page.
	Close()
}

// The errors that the engine tells apart.
var (
	ErrGone      = errors.New("the tab or its browser is gone")
	ErrNavigated = errors.New("the document was replaced")
	ErrNoHistory = errors.New("the history has no such entry")
)

// ScriptError is an exception thrown by an evaluated function.
type ScriptError string

func (e ScriptError) Error() string { return string(e) }

// Frame names a frame of a tab. The empty Frame is the top one.
type Frame string

// DialogFrame stands, in Origin, for the frame that raised the open dialog.
const DialogFrame Frame = "dialog"

// Opaque is the origin of a document that belongs to no site, such as a sandboxed one.
const Opaque = "null"

// Call is a function's source, and the one argument that it gets.
type Call struct {
	Frame    Frame
	Function string
	Argument any

	// PageWorld runs it among the page's own globals, so its value is only the page's word.
	PageWorld bool
	// Origin, if it is set, keeps the call from a document of any other, and makes that ErrNavigated.
	Origin string
}

// Move is a navigation: to URL if that is set, else through the history by Delta,
// where 0 reloads. Stop instead abandons the one under way.
type Move struct {
	URL   string
	Delta int
	Stop  bool
}

// InputKind is a kind of input event.
type InputKind string

// The kinds of input.
const (
	MouseMove  InputKind = "move"
	MouseDown  InputKind = "down"
	MouseUp    InputKind = "up"
	Wheel      InputKind = "wheel"
	KeyDown    InputKind = "keydown"
	KeyUp      InputKind = "keyup"
	InsertText InputKind = "text"
)

// Input is one event. Mouse events are at CSS pixels of the top viewport. Moves
// while the left button is down also carry out a native drag and drop.
type Input struct {
	Kind   InputKind
	X, Y   float64
	Clicks int     // 2 for the second press of a double click
	Right  bool    // the press is of the right button
	DeltaY float64 // for Wheel
	Text   string  // for InsertText; for keys, a KeyboardEvent.key of a US keyboard
}

// Emulation is all that a tab pretends. Zero fields are the browser's own.
type Emulation struct {
	Width, Height int
	Scale         float64
	Mobile        bool
	UserAgent     string
	ColorScheme   string // dark or light
	Network       string `json:",omitempty"` // Offline or Slow
}

// The networks that a tab can pretend to be on.
const (
	Offline = "offline"
	Slow    = "slow"
)

// NetworkConditions are the parameters of Chromium's Network.emulateNetworkConditions.
func (e Emulation) NetworkConditions() map[string]any {
	conditions := map[string]any{"offline": e.Network == Offline, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}
	if e.Network == Slow { // a poor mobile line, in milliseconds and bytes a second
		conditions["latency"], conditions["downloadThroughput"], conditions["uploadThroughput"] = 560, 180_000, 85_000
	}
	return conditions
}

// The viewport of a tab that emulates nothing.
const (
	DefaultWidth  = 1280
	DefaultHeight = 800
)

// Capture asks for a PDF, or a PNG of Clip or else of the viewport.
type Capture struct {
	PDF  bool
	Clip *Box
}

// Box is a rectangle in CSS pixels of the top document.
type Box = engines.Box

// Cookie is a cookie as sessions store it.
type Cookie struct {
	Name     string  `json:"name"`
	Value    string  `json:"value"`
	Domain   string  `json:"domain"` // with a leading dot if subdomains get it too
	Path     string  `json:"path"`
	Expires  float64 `json:"expires,omitempty"` // Unix seconds; 0 lasts as long as the session
	HTTPOnly bool    `json:"httpOnly,omitempty"`
	Secure   bool    `json:"secure,omitempty"`
	SameSite string  `json:"sameSite,omitempty"`
}
