package speed

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A section has about 2.3 KB of text, so the article has 7 KB and the long page 350 KB.
const articleSections, longSections = 3, 155

// field is one of the form's, with what an agent gives it and what the server should then get.
type field struct{ role, label, key, value, sent, ref string }

var formFields = []field{
	{role: "textbox", label: "Recipient", key: "to", value: "Parcel desk 4", sent: "Parcel desk 4"},
	{role: "textbox", label: "Street", key: "street", value: "18 Harbour Terrace", sent: "18 Harbour Terrace"},
	{role: "textbox", label: "Town", key: "town", value: "Bergen", sent: "Bergen"},
	{role: "combobox", label: "Speed", key: "speed", value: "Next morning", sent: "morning"},
	{role: "checkbox", label: "Ask for a name", key: "signed", value: "true", sent: "on"},
}

const (
	frame = `<!doctype html><html lang="en"><title>%[1]s</title><link rel="icon" href="data:,">` +
		`<nav><a href="/">Home</a> <a href="/orders">Orders</a> <a href="/stores">Stores</a></nav>` +
		`<main><h1>%[1]s</h1><p>Printing {n} opens here.</p>%[2]s<p>Printing {n} stops here.</p></main>`
	shopControls = `<p id="cart">The cart has nothing.</p><button onclick="cart.textContent = 'Now in the cart: {n}'">Put in my cart</button>` +
		`<label>Engraving <input oninput="proof.textContent = this.value.toUpperCase()"></label><p id="proof"></p>`
	deliveryForm = `<form method="post" action="/sent?n={n}"><p><label>Recipient <input name="to"></label>` +
		`<p><label>Street <input name="street"></label><p><label>Town <input name="town"></label>` +
		`<p><label>Speed <select name="speed"><option value="usual">Standard<option value="morning">Next morning<option value="hour">Rush</select></label>` +
		`<p><label><input type="checkbox" name="signed"> Ask for a name</label><p><button>Send parcel</button></form>`
	busyControls = `<div id="sacks" hidden></div><button onclick="sortMail()">Sort the mail</button><script>
		function sortMail() {
			const start = performance.now(), letters = 5000;
			for (let i = 1; i <= letters; i++) setTimeout(() => {
				sacks.appendChild(document.createElement('span')).appendChild(document.createElement('em'));
				if (i === letters) fetch('/sent?n={n}', {method: 'POST', body: new URLSearchParams({ms: performance.now() - start})});
			});
		}</script>`
)

// site serves the pages. Each visit has a number that its page shows, so a stale answer is a wrong one.
type site struct {
	*httptest.Server
	visits int

	mu    sync.Mutex
	posts map[string][]url.Values // by the visit's number
}

func serve() *site {
	s := &site{visits: 10_000, posts: map[string][]url.Values{}}
	pages := map[string]string{
		"/shop":    fmt.Sprintf(frame, "Compass shop", "<p>"+newFiller().sentences(4, 12)+"</p>"+shopControls),
		"/form":    fmt.Sprintf(frame, "Delivery", deliveryForm),
		"/sent":    fmt.Sprintf(frame, "On its way", "<p>The parcel's code is {n}.</p>"),
		"/article": fmt.Sprintf(frame, "Trail notes", newFiller().sections(articleSections)),
		"/busy":    fmt.Sprintf(frame, "Mail room", busyControls),
		"/portal":  fmt.Sprintf(frame, "Outfitters", newFiller().portal()),
		"/long":    fmt.Sprintf(frame, "Almanac", newFiller().sections(longSections)),
	}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page, ok := pages[r.URL.Path]
		if !ok || r.ParseForm() != nil {
			http.NotFound(w, r)
			return
		}
		number := r.URL.Query().Get("n")
		if r.Method == http.MethodPost {
			s.mu.Lock()
			s.posts[number] = append(s.posts[number], r.PostForm)
			s.mu.Unlock()
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(w, strings.ReplaceAll(page, "{n}", number))
	}))
	return s
}

// visit is one load of a page.
type visit struct{ number, url, first, last string }

func (s *site) next(path string) visit {
	s.visits++
	n := fmt.Sprint(s.visits)
	return visit{n, s.URL + path + "?n=" + n, "Printing " + n + " opens here", "Printing " + n + " stops here"}
}

// checkPost requires that the visit's form came once, with every field right.
func (s *site) checkPost(v visit) error {
	want := url.Values{}
	for _, f := range formFields {
		want.Set(f.key, f.sent)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if got := s.posts[v.number]; len(got) != 1 || got[0].Encode() != want.Encode() {
		return fmt.Errorf("the server got %v", got)
	}
	return nil
}

// awaitWork gives the milliseconds that the busy page reports for its work.
func (s *site) awaitWork(v visit) (float64, error) {
	for giveUp := time.Now().Add(10 * time.Second); time.Now().Before(giveUp); time.Sleep(50 * time.Millisecond) {
		s.mu.Lock()
		posts := s.posts[v.number]
		s.mu.Unlock()
		if len(posts) > 0 {
			return strconv.ParseFloat(posts[0].Get("ms"), 64)
		}
	}
	return 0, errors.New("the page's work did not end")
}
