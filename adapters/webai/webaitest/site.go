// Package webaitest has stand-ins for ChatGPT, Gemini and Grok on loopback. They are built from published
// descriptions of the sites' markup, and know nothing of the vendor files that they put to the test.
//
//	site := webaitest.Start(t, webaitest.ChatGPT, webaitest.Options{Answer: `<p>It is so. <a href="…">Source</a></p>`})
//	g := gatewaytest.Start(t, site.Vars())
package webaitest

import (
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"
)

// The vendors, by their provider names.
const (
	ChatGPT = "chatgpt"
	Gemini  = "gemini"
	Grok    = "grok"
)

// Variant is a redesign of a site.
type Variant string

// A flow should get through the first two.
const (
	Cosmetic   Variant = "cosmetic"   // ids, classes and test ids are renamed
	Structural Variant = "structural" // other elements, in other wrappers
	NoComposer Variant = "no-composer"
	NoAnswers  Variant = "no-answers" // turns have markup that nobody has described
	NoBusy     Variant = "no-busy"    // only the controls of a finished answer tell it from one that runs
	NoSigns    Variant = "no-signs"   // nothing shows that an answer runs or has ended

	SearchUnits Variant = "search-units" // ChatGPT since September 2026, with a slider for its models
	OldPicker   Variant = "old-picker"   // ChatGPT with a plain list of models
)

// Trouble is what stands between a prompt and its answer.
type Trouble string

// The troubles, in the order in which a visitor would meet them.
const (
	Challenge     Trouble = "challenge"
	LoginPage     Trouble = "login-page"
	Guest         Trouble = "guest"        // a composer that works, beside a button to log in
	LimitBanner   Trouble = "limit-banner" // and send stays disabled
	DeadButton    Trouble = "dead-button"
	LimitOnSend   Trouble = "limit-on-send" // the page shows the prompt, hears the server refuse, and takes it back
	Swallowed     Trouble = "swallowed"     // the server has the prompt, and the page shows nothing of it
	LimitInAnswer Trouble = "limit-in-answer"
	BreaksOff     Trouble = "breaks-off" // an error follows half the answer
)

// Options say how a site behaves. With none it answers at once.
type Options struct {
	// Answer is HTML. In it {turn} is the turn's number, and {elsewhere} is the site under another origin.
	Answer  string
	Sources []string          // addresses listed beside the answer
	Files   map[string][]byte // served under /files/

	Pause   time.Duration // at the placeholder, and again in the middle of the answer
	Think   time.Duration // at the placeholder alone
	Hold    bool          // each answer stays at its middle until Release
	Variant Variant
	Trouble Trouble
	Locked  string // a model that the menu lists, and the account's plan lacks

	NoHistory bool // the account has no earlier conversation
}

// Prompt is one that reached the server.
type Prompt struct {
	Conversation string
	Text         string
	Model        string
	Tool         string
	Uploads      map[string][]byte
}

// Site is a stand-in that closes with its test.
type Site struct {
	URL    string
	Vendor string

	t        testing.TB
	released chan struct{}
	closed   chan struct{}

	mu        sync.Mutex
	options   Options
	visits    int
	prompts   []Prompt
	uploads   map[string][]byte
	exchanges map[string][]*exchange // by conversation
}

// Start serves a vendor's stand-in.
func Start(t testing.TB, vendor string, options Options) *Site {
	t.Helper()
	s := &Site{
		Vendor: vendor, t: t, options: options, released: make(chan struct{}, 16), closed: make(chan struct{}),
		uploads: map[string][]byte{}, exchanges: map[string][]*exchange{},
	}
	server := httptest.NewServer(s.routes())
	t.Cleanup(func() {
		close(s.closed)
		server.CloseClientConnections()
		server.Close()
	})
	if s.URL = server.URL + "/"; vendor == Gemini {
		s.URL += "app"
	}
	return s
}

// Vars are the variables, without their prefix, of a gateway whose providers are this site and the others.
// HOME is a new folder with their vendor files, which change only the address and the time that text must stand still.
func (s *Site) Vars(others ...*Site) map[string]string {
	s.t.Helper()
	home := s.t.TempDir()
	for _, site := range append(others, s) {
		site.Install(home)
	}
	return map[string]string{"HOME": home, "ALLOW_SESSION_AUTH": "1"}
}

// Install points the vendor at this site, for the gateway that has this home. More lines may follow in its file.
func (s *Site) Install(home string, lines ...string) {
	s.t.Helper()
	text := fmt.Sprintf("version: 1\nurl: %s\nquiet_ms: 100\n", s.URL)
	for _, line := range lines {
		text += line + "\n"
	}
	folder := filepath.Join(home, "webai")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		s.t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, s.Vendor+".yaml"), []byte(text), 0o600); err != nil {
		s.t.Fatal(err)
	}
}

// Set changes how the site behaves, for pages and answers that have not begun.
func (s *Site) Set(options Options) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.options = options
}

// Release lets one held answer go on.
func (s *Site) Release() { s.released <- struct{}{} }

// Prompts are those that the server has accepted.
func (s *Site) Prompts() []Prompt {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.prompts)
}

// Visits counts the pages that were asked for.
func (s *Site) Visits() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.visits
}

// Running reports whether the server is still at work on an answer.
func (s *Site) Running() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, all := range s.exchanges {
		if all[len(all)-1].running() {
			return true
		}
	}
	return false
}
