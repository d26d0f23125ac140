package signals_test

import (
	"cmp"
	"net/url"
	"strings"
	"testing"

	"browser-gateway/evidence/signals"
)

var consent = `<h2>We value your privacy</h2>` + strings.Repeat(`<p>We and our partners use cookies to personalise advertising, and to measure audiences.</p>`, 20) +
	`<button>Accept all</button>`

func TestStandIn(t *testing.T) {
	for _, c := range []struct {
		name, asked, reached, html string
		want                       signals.Wall
	}{
		{name: "not found", html: nav + `<h1>404 – Page not found</h1>`, want: signals.SoftNotFound},
		{name: "an apology", html: nav + `<main><h1>Oops!</h1><p>The page you are looking for doesn't exist.</p></main>`, want: signals.SoftNotFound},
		{name: "moved", html: `<p>This page has moved to <a href=/new>the new manual</a>.</p>`, want: signals.SoftNotFound},
		{name: "sent home", asked: "/blog/2019/tides", reached: "/en/", html: article, want: signals.SoftNotFound},
		{name: "cookies", html: consent, want: signals.Consent},
		{name: "age", html: `<h1>Are you over 18?</h1><p>You must be 18 or older to enter.</p><p><button>Yes</button></p>`, want: signals.Consent},
		{name: "age, with no as the first answer", want: signals.Consent, html: `<h3>You must be 18+ to see this forum</h3><p>Are you an adult?</p>
			<form><button>no thanks</button><button>continue</button></form>`},

		{name: "a manual on 404", html: `<h1>404 Not Found</h1><p>The API returns this status when no record has the id that was given in the path.</p>`},
		{name: "an empty search", html: `<h1>Search</h1><p>We could not find any ferries on that day.</p>`},
		{name: "home to its language", asked: "/", reached: "/en/", html: article},
		{name: "signing out", asked: "/account/logout", reached: "/", html: article},
		{name: "a banner over a note", html: note + `<div id=consent>` + consent + `</div>`},
		{name: "a cookie policy", html: `<title>Cookie policy</title>` + consent},
		{name: "an age in a rule", html: `<h1>Hire</h1><p>You must be 18 to hire a boat.</p>`},
	} {
		asked, _ := url.Parse("https://site.example" + cmp.Or(c.asked, "/page"))
		if got, why := signals.StandIn(read(t, "https://site.example"+cmp.Or(c.reached, "/page"), c.html), asked); got != c.want {
			t.Errorf("%s: %q (%s), want %q", c.name, got, why, c.want)
		}
	}
}

func TestShortOrdinaryPagesAreNoWalls(t *testing.T) {
	for _, markup := range []string{
		`<header>` + loginBox + `</header><main><h1>Brass cleat</h1><p>$12.00</p></main>`,
		note + `<aside>Please sign in to view notifications.</aside>`,
		note + `<footer>Subscribe to read our newsletter.</footer>`,
		`<h1>429 Too Many Requests</h1><p>The API returns this status past 60 requests a minute.</p>`,
	} {
		if wall, why := signals.WallOf(read(t, "https://site.example/page", markup), 200, nil); wall != "" {
			t.Errorf("%s: %s", markup, why)
		}
	}
}

func TestWordsOverAShellDoNotPassForItsContent(t *testing.T) {
	plea := `<noscript><p>You need to enable JavaScript to run this app.</p>` + strings.Repeat(`<p>The files are also offered over plain HTTP.</p>`, 40) + `</noscript>`
	for _, over := range []string{plea, `<div id=consent>` + consent + `</div>`} {
		if !signals.ScriptShell(read(t, "https://site.example/", `<body>`+over+`<div id=root></div>`+bundle)) {
			t.Errorf("no shell under %.60s", over)
		}
	}
}

func TestASearchPageWithoutItsResultsIsAShell(t *testing.T) {
	markup := `<h1>Search</h1>` + strings.Repeat(`<p>A search for several words shows only the pages that have all of them.</p>`, 10) + `<div id=results></div>` + bundle
	for address, want := range map[string]bool{"/search?q=tides": true, "/search": false, "/search?q=several": false} {
		if got := signals.ScriptShell(read(t, "https://site.example"+address, markup)); got != want {
			t.Errorf("%s: %v", address, got)
		}
	}
}
