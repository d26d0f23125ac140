//go:build linux && soak

package soak_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	gt "browser-gateway/gateway/gatewaytest"
)

const longParagraphs, listPages, listItems = 20, 3, 8

var nonces = regexp.MustCompile(`\bn[0-9a-f]{16}\b`)

func factAbout(nonce string) string {
	return "The ferry " + nonce + " leaves the north pier every morning."
}

const shopPage = `<title>Shop</title><label>Name <input id=who></label>
<button onclick="fetch('/orders?n=' + who.value, {method: 'POST'}).then(r => out.textContent = r.ok ? 'Ordered' : 'Failed')">Order</button>
<button>Dead</button><button onclick="for (;;);">Spin</button><p id=out>`

// restless keeps the page's thread and its DOM busy for 20 s.
const restless = `<div id=ticker></div><script>const ticking = setInterval(() => {
	ticker.replaceChildren(...Array.from({length: 200}, () => Object.assign(document.createElement('b'), {textContent: Math.random()})));
	console.log(ticker.textContent);
}, 50); setTimeout(() => clearInterval(ticking), 20000)</script>`

func berth(nonce string, number int) string { return fmt.Sprintf("Berth %d of %s", number, nonce) }

func pagedList(w http.ResponseWriter, r *http.Request) {
	page, _ := strconv.Atoi(r.FormValue("page"))
	markup := "<title>Berths</title><ul>"
	for i := page*listItems + 1; i <= (page+1)*listItems; i++ {
		markup += fmt.Sprintf(`<li><h3><a href="/berth/%d">%s</a></h3><p>With power and water.<span>$%[1]d.50</span>`, i, berth(r.FormValue("n"), i))
	}
	if markup += "</ul>"; page+1 < listPages {
		markup += fmt.Sprintf(`<a rel=next href="?n=%s&page=%d">Next</a>`, r.FormValue("n"), page+1)
	}
	gt.HTML(markup)(w, r)
}

func wordFile(text string) http.HandlerFunc {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	part, _ := archive.Create("word/document.xml")
	io.WriteString(part, "<document><body><p><r><t>"+text+"</t></r></p></body></document>")
	archive.Close()
	return gt.Reply(http.StatusOK, "application/octet-stream", file.String())
}

// site knows what was really ordered.
type site struct {
	*gt.Site
	mu     sync.Mutex
	orders map[string]int
}

func serve(t *testing.T) *site {
	s := &site{orders: map[string]int{}}
	page := func(markup func(fact string) string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			gt.HTML("<title>Ferries</title>"+markup(factAbout(r.FormValue("n"))))(w, r)
		}
	}
	s.Site = gt.Serve(t, gt.Routes{
		"/page": page(func(fact string) string {
			return "<p>" + fact + "<p>Tickets are sold on board, and bicycles travel free."
		}),
		"/long": page(func(fact string) string { return strings.Repeat("<p>"+fact, longParagraphs) }),
		"/drawn": page(func(fact string) string {
			return `<div id="root"></div><script>root.textContent = "` + strings.ReplaceAll(fact, " ", ` " + "`) + `"</script>`
		}),
		"/shop":             gt.HTML(shopPage),
		"/restless":         gt.HTML(shopPage + "</p>" + restless),
		"/list":             pagedList,
		"/log.docx":         func(w http.ResponseWriter, r *http.Request) { wordFile(factAbout(r.FormValue("n")))(w, r) },
		"/bomb.docx":        wordFile(strings.Repeat("a", 300<<20)),
		"/docs/{nonce}/{$}": gt.HTML(`<title>Harbour</title><p>All about the harbour.<p><a href="ferry">Ferry times</a>`),
		"/docs/{nonce}/ferry": func(w http.ResponseWriter, r *http.Request) {
			gt.HTML("<title>Ferry times</title><p>"+factAbout(r.PathValue("nonce")))(w, r)
		},
		"/loop": gt.Redirect("/loop"),
		"/hang": gt.Stall(""),
		"/drop": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"POST /orders": func(_ http.ResponseWriter, r *http.Request) {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.orders[r.FormValue("n")]++
		},
	})
	return s
}

func (s *site) ordersBy(nonce string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.orders[nonce]
}

func (s *site) judge(t *testing.T) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for name, count := range s.orders {
		if count > 1 || nonces.FindString(name) != name {
			t.Errorf("%q ordered %d times", name, count)
		}
	}
}
