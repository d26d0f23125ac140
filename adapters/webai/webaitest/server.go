package webaitest

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
)

var (
	//go:embed skins.js
	skins string
	//go:embed app.js
	app string
)

// frame is an exchange at one moment.
type frame struct {
	Prompt  string   `json:"prompt"`
	Phase   string   `json:"phase"` // thinking, writing, and then done, stopped, limited or failed
	HTML    string   `json:"html"`
	Sources []string `json:"sources"`
}

func (f frame) running() bool { return f.Phase == "thinking" || f.Phase == "writing" }

// exchange is a prompt and its answer, which goes on whether or not a page is listening.
type exchange struct {
	frame
	changed chan struct{}
}

func (s *Site) routes() http.Handler {
	mux := http.NewServeMux()
	for _, pattern := range []string{"GET /{$}", "GET /app", "GET /app/{id}", "GET /c/{id}"} {
		mux.HandleFunc(pattern, s.page)
	}
	mux.HandleFunc("GET /auth/login", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><title>Welcome back</title><h1>Welcome back</h1><form><input type=email aria-label="Email address"><button>Continue</button></form>`)
	})
	mux.HandleFunc("GET /files/{name}", s.file)
	mux.HandleFunc("POST /api/uploads/{name}", s.upload)
	mux.HandleFunc("POST /api/prompts", s.prompt)
	mux.HandleFunc("GET /api/conversations/{id}", s.history)
	mux.HandleFunc("GET /api/conversations/{id}/stream", func(w http.ResponseWriter, r *http.Request) { s.stream(w, r, r.PathValue("id")) })
	mux.HandleFunc("POST /api/conversations/{id}/stop", func(_ http.ResponseWriter, r *http.Request) {
		s.advance(s.latest(r.PathValue("id")), func(f *frame) { f.Phase = "stopped" })
	})
	return mux
}

func (s *Site) page(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.visits++
	o := s.options
	s.mu.Unlock()
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	switch o.Trouble {
	case LoginPage:
		http.Redirect(w, r, "/auth/login", http.StatusFound)
	case Challenge:
		w.WriteHeader(http.StatusForbidden)
		fmt.Fprint(w, "<title>Just a moment...</title><p>Verify you are human.</p><p>Ray ID: 8c1f</p>")
	default:
		fmt.Fprintf(w, `<!doctype html><title>%s</title><body><script>const site = {vendor: %[1]q, variant: %q, trouble: %q, locked: %q, conversation: %q, noHistory: %t};%s%s</script>`,
			s.Vendor, o.Variant, o.Trouble, o.Locked, r.PathValue("id"), o.NoHistory, skins, app)
	}
}

func (s *Site) file(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	data, found := s.options.Files[r.PathValue("name")]
	s.mu.Unlock()
	if !found {
		http.NotFound(w, r)
		return
	}
	_, _ = w.Write(data) // a client may hang up
}

func (s *Site) upload(_ http.ResponseWriter, r *http.Request) {
	data, _ := io.ReadAll(r.Body)      // a test sees it if they are cut short
	time.Sleep(200 * time.Millisecond) // long enough to catch one who sends without waiting
	s.mu.Lock()
	defer s.mu.Unlock()
	s.uploads[r.PathValue("name")] = data
}

// prompt answers on the same connection, for as long as the answer takes.
func (s *Site) prompt(w http.ResponseWriter, r *http.Request) {
	var p Prompt
	if err := json.NewDecoder(r.Body).Decode(&p); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	s.mu.Lock()
	o := s.options
	if o.Trouble == LimitOnSend {
		s.mu.Unlock()
		time.Sleep(300 * time.Millisecond)
		w.WriteHeader(http.StatusTooManyRequests)
		return
	}
	p.Conversation = cmp.Or(p.Conversation, "68a"+strconv.Itoa(len(s.exchanges)))
	p.Uploads, s.uploads = s.uploads, map[string][]byte{}
	x := &exchange{frame{Prompt: p.Text, Phase: "thinking"}, make(chan struct{})}
	s.prompts, s.exchanges[p.Conversation] = append(s.prompts, p), append(s.exchanges[p.Conversation], x)
	turn := len(s.exchanges[p.Conversation])
	s.mu.Unlock()

	elsewhere := "http://" + strings.Replace(r.Host, "127.0.0.1", "localhost", 1)
	o.Answer = strings.NewReplacer("{turn}", strconv.Itoa(turn), "{elsewhere}", elsewhere).Replace(cmp.Or(o.Answer, "<p>This is answer {turn}.</p>"))
	go s.generate(x, o)
	w.Header().Set("Conversation", p.Conversation)
	s.stream(w, r, p.Conversation)
}

func (s *Site) generate(x *exchange, o Options) {
	time.Sleep(o.Think + o.Pause)
	if o.Trouble == LimitInAnswer {
		s.advance(x, func(f *frame) { f.Phase = "limited" })
		return
	}
	half := o.Answer[:strings.LastIndex(o.Answer[:len(o.Answer)/2], " ")+1]
	s.advance(x, func(f *frame) { f.Phase, f.HTML = "writing", half })
	time.Sleep(o.Pause)
	if o.Hold {
		select {
		case <-s.released:
		case <-s.closed:
		}
	}
	s.advance(x, func(f *frame) {
		if f.Phase = "failed"; o.Trouble != BreaksOff {
			f.Phase, f.HTML, f.Sources = "done", o.Answer, o.Sources
		}
	})
}

func (s *Site) advance(x *exchange, change func(*frame)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if x.running() {
		change(&x.frame)
		close(x.changed)
		x.changed = make(chan struct{})
	}
}

func (s *Site) latest(conversation string) *exchange {
	s.mu.Lock()
	defer s.mu.Unlock()
	if all := s.exchanges[conversation]; all != nil {
		return all[len(all)-1]
	}
	return new(exchange)
}

func (s *Site) stream(w http.ResponseWriter, r *http.Request, conversation string) {
	w.Header().Set("Content-Type", "text/event-stream")
	for x := s.latest(conversation); ; {
		s.mu.Lock()
		now := *x
		s.mu.Unlock()
		if json.NewEncoder(w).Encode(now.frame) != nil || http.NewResponseController(w).Flush() != nil || !now.running() {
			return
		}
		select {
		case <-now.changed:
		case <-r.Context().Done():
			return
		}
	}
}

func (s *Site) history(w http.ResponseWriter, r *http.Request) {
	time.Sleep(200 * time.Millisecond) // the turns come after the composer
	s.mu.Lock()
	frames := []frame{}
	if r.PathValue("id") == "earlier" {
		frames = append(frames, frame{Prompt: "How deep is the harbour?", Phase: "done", HTML: "<p>It is nine metres deep at low tide.</p>"})
	}
	for _, x := range s.exchanges[r.PathValue("id")] {
		frames = append(frames, x.frame)
	}
	s.mu.Unlock()
	_ = json.NewEncoder(w).Encode(frames) // a client may hang up
}
