package conformance

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"browser-gateway/engines"
	gt "browser-gateway/gateway/gatewaytest"
)

func (t *tab) request(filter string) gt.Result {
	t.Helper()
	listed := t.do("network " + filter).Succeeds().Content
	id := regexp.MustCompile(`r\d+`).FindString(listed)
	if id == "" {
		t.Fatalf("no request in %q", listed)
	}
	return t.do("network " + id).Succeeds()
}

func TestARequestShowsWhatWasSent(t *testing.T) {
	t.Parallel()
	routes := gt.Routes{
		"POST /orders": gt.Reply(http.StatusUnprocessableEntity, "application/json", `{"error":"qty is no number"}`),
		"POST /signup": func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/send", http.StatusSeeOther) },
		"/send": gt.HTML(`<script>const post = (body, headers) => fetch("/orders?" + event.target.textContent, {method: "POST", body, headers})</script>
			<button onclick='post(JSON.stringify({qty: "three", user: {password: "tulip"}, note: "key tea-leaf-77"}), {Authorization: "Bearer abc.def", "X-Plan": "gold"})'>Json</button>
			<button onclick='post("x".repeat(100000) + "the end", {Authorization: "Bearer undefined"})'>Large</button>
			<button onclick='const f = new FormData(); f.set("qty", "four"); f.set("api_key", "tulip"); post(f)'>Parts</button>
			<form method=post action=/signup><input type=hidden name=csrf_token value=tulip><input name=city value=Oslo><button>Form</button></form>`),
	}
	onEachDriver(t, gt.Vars{"SECRET_TEA": "tea-leaf-77"}, routes, func(s *suite) {
		page := s.open("/send")
		page.do("click Json", "click Large", "click Parts")
		page.request("?Json").Shows(" 422 ", `"qty":"three"`, `"password":"[redacted]"`, "[secret:TEA]", "Authorization: Bearer [redacted]", "X-Plan: gold",
			"Content-Type: application/json", "qty is no number").Hides("tulip", "abc.def", "tea-leaf")
		page.request("?Parts").Shows("four").Hides("tulip")
		large := regexp.MustCompile(`r\d+`).FindString(page.do("network ?Large").Content)
		page.with(gt.Args{"steps": []string{"network " + large}, "max_chars": 200_000}).Shows("xxthe end", "Bearer undefined")
		page.do("click Form").Effects("navigated")
		page.request("signup").Shows(" 303 ", "csrf_token=[redacted]&city=Oslo", "Location: /send").Hides("tulip", "<button")
	})
}

const cartSource = `// The cart.

export function total(cart: {lines: number[]}): number {
  return cart.lines.length;
}

window.onclick = () => total(JSON.parse("{}"));
`

func TestTheConsoleWritesMessagesOutAndMapsStacks(t *testing.T) {
	t.Parallel()
	bundled := func(sourceMap api.SourceMap) api.TransformResult {
		return api.Transform(cartSource, api.TransformOptions{
			Loader: api.LoaderTS, Format: api.FormatIIFE, MinifyWhitespace: true, MinifyIdentifiers: true, Sourcefile: "../src/cart.ts", Sourcemap: sourceMap,
		})
	}
	linked := bundled(api.SourceMapExternal)
	script := func(code string) http.HandlerFunc { return gt.Reply(http.StatusOK, "text/javascript", code) }
	routes := gt.Routes{
		"/js/inline.js":     script(string(bundled(api.SourceMapInline).Code)),
		"/js/linked.js":     script(string(linked.Code) + "//# sourceMappingURL=linked.js.map\n"),
		"/js/linked.js.map": script(string(linked.Map)),
		"/js/lost.js":       script(string(linked.Code) + "//# sourceMappingURL=nowhere.map\n"),
		"/cart/{script}": func(w http.ResponseWriter, r *http.Request) {
			gt.HTML(`<button>Total</button><script src="/js/`+r.PathValue("script")+`.js"></script>`)(w, r)
		},
		"/log": gt.HTML(`<p id=out>Untouched</p><script>
			const order = {id: 7, lines: [{sku: "tea", tags: new Set(["green"])}], by: new Map([["ada", {age: 36}]]), get total() { out.textContent = "Called" }};
			order.self = order;
			console.log("order", order);
			order.id = 8;
			console.warn("%s has %d items at %f%%, %cstyled %o", "Ada", 3.7, 1.5, "color: red", {a: {b: 1}}, "extra");
			console.assert(1 > 2, "never %s", "so");
			console.assert(2 > 1, "unseen");
			console.info(Array.from({length: 1e5}, (_, i) => i), null, undefined, document.body);
			</script>`),
	}
	onEachWarmDriver(t, routes, func(s *suite) {
		s.open("/log").with(gt.Args{"steps": []string{"console"}, "view": "snapshot"}).Shows(
			`log: order {id: 7, lines: [{sku: "tea", tags: Set {"green"}}], by: Map {"ada" => {age: 36}}, total: [Getter], self: [Circular]}`,
			"warning: Ada has 3 items at 1.5%, styled {a: {b: 1}} extra", "error: never so", "29, and 99970 more] null undefined <body>", "Untouched",
		).Hides("unseen")
		for _, name := range []string{"inline", "linked"} {
			s.openIn(name, "/cart/"+name).do("click Total", "console").Shows("reading 'length'", "(src/cart.ts:4:", "src/cart.ts:7:").Hides(name + ".js:1")
		}
		s.openIn("lost", "/cart/lost").do("click Total", "console").Shows("/js/lost.js:1:")
	})
}

func TestInspectAndClipboard(t *testing.T) {
	t.Parallel()
	routes := gt.Routes{
		"/styled": gt.HTML(`<!doctype html><body style="margin: 0">
			<button style="position: absolute; left: 10px; top: 20px; width: 137px; height: 30px; color: rgb(1, 2, 3); --tone: warm">Save for later</button>
			<div id=veil style="position: absolute; top: 0; width: 200px; height: 60px"></div>
			<p id=narrow style="margin-top: 80px; width: 40px; overflow: hidden; white-space: nowrap">A line that does not fit</p>
			<table id=wide style="width: 2000px"><tr><td>Cell</table><div id=menu hidden>Menu</div>`),
		"/copy": gt.HTML(`<button onclick="navigator.clipboard.writeText('ABC-123')">Text</button>
			<button onclick="navigator.clipboard.write([new ClipboardItem({'text/plain': new Blob(['an item'], {type: 'text/plain'})})])">Item</button>
			<button onclick="old.select(); document.execCommand('copy')">Old</button><input id=old aria-label=Link value="a link">
			<button onclick="document.addEventListener('copy', e => { e.clipboardData.setData('text/plain', 'set by hand'); e.preventDefault(); e.stopPropagation() }, {once: true}); document.execCommand('copy')">Event</button>`),
		"/key": gt.HTML(`<input aria-label=Key value="tea-leaf-77" onfocus="setTimeout(() => this.setSelectionRange(0, 5))">`),
	}
	onEachDriver(t, gt.Vars{"SECRET_TEA": "tea-leaf-77"}, routes, func(s *suite) {
		page := s.open("/styled")
		page.do(`inspect "Save for later"`).Succeeds().Shows("x=10 y=20 width=137 height=30", "color: rgb(1, 2, 3)", "position: absolute", "under div#veil", "focused: no")
		page.do(`inspect Save for later for color, --tone`).Succeeds().Shows("color: rgb(1, 2, 3)", "--tone: warm").Hides("position:")
		page.do("inspect css=#narrow").Shows("px wider than it", "overflow: hidden")
		page.do("inspect css=#menu for display").Shows("shown: no", "display: none")
		page.do("inspect").Succeeds().Shows("viewport: width=1280", "px sideways", "table#wide", "focused: nothing")
		page.do("inspect Cell for colour").Ends(engines.Failed, "invalid_request").Shows("colour")

		page = s.open("/copy")
		page.do("clipboard").Shows("has copied nothing")
		for button, want := range map[string]string{"Text": "ABC-123", "Item": "an item", "Old": "a link", "Event": "set by hand"} {
			page.do("click "+button, "clipboard").Shows(want)
		}
		page.do("click Text", "reload", "clipboard").Shows("ABC-123")
		s.open("/key").do("click Key", "press Control+c", "clipboard").Shows("withheld").Hides("tea-l")
	})
}

func TestMocksAndNetworks(t *testing.T) {
	t.Parallel()
	backend := gt.Serve(t, gt.Routes{"/": gt.Reply(http.StatusTeapot, "text/plain", "no")})
	routes := gt.Routes{
		"/api/fee": gt.Reply(http.StatusOK, "text/plain", "31"),
		"/fee": gt.HTML(`<p id=out></p><script>
			const load = (url, options, began = performance.now()) => fetch(url, options).then(
				async r => out.textContent = r.ok ? "The fee is " + await r.text() + " euros." + (performance.now() - began > 500 ? " Slow." : "") : "Status " + r.status,
				() => out.textContent = navigator.onLine ? "Broken" : "Offline");
			</script><button onclick="load('/api/fee?v=1')">Load</button>
			<button onclick="load('` + strings.Replace(backend.URL, "127.0.0.1", "localhost", 1) + `/tax', {method: 'PUT', headers: {'X-Own': 1}})">Backend</button>`),
	}
	onEachDriver(t, gt.Vars{"DEV_HOSTS": "localhost"}, routes, func(s *suite) {
		page := s.openIn("mocks", "/fee")
		reusable := func(claim string, steps ...string) bool {
			return page.with(gt.Args{"steps": steps, "claims": claim}).Shows("evidence-supported").ClaimOutcomes[0].ReuseAllowed
		}
		if reusable("The fee is 99 euros.", "mock */api/fee with 200 99", "click Load") || reusable("The fee is 99 euros.", "mock off") {
			s.Error("what a mock gave is reusable")
		}
		if !reusable("The fee is 31 euros.", "reload", "click Load") {
			s.Error("the real page is not reusable")
		}
		page.do("mock /api/fee with 503", "click Load").Warns("mocked").Shows("Status 503")
		page.do("mock /api/fee with abort", "click Load").Shows("Broken")
		page.do("mock /api/fee with delay 600", "click Load").Shows("The fee is 31 euros. Slow.")
		page.do("mock */tax with 200 5", "click Backend").Shows("The fee is 5 euros.")
		page.do("mock https://pay.example/* with 200").Ends(engines.Blocked, "gate_closed")
		if seen := backend.Requests(); len(seen) > 0 {
			s.Errorf("the server was asked: %v", seen)
		}
		s.gateway.Call("browser_task", gt.Args{
			"engine": s.driver, "url": s.site.URL + "/fee", "steps": []string{"mock /api/fee with 404", "click Load"},
			"expect": []string{"Status 404", `no errors except "favicon", /api/*404`},
		}).Succeeds().Warns("mocked")

		page = s.openIn("networks", "/fee")
		page.do("emulate offline", "emulate iphone", "click Load").Shows("Offline")
		page.do("emulate slow", "click Load").Shows("Slow.")
		page.do("emulate online", "reload", "click Load").Shows("31 euros")
	})
	onEachWarmDriver(t, routes, func(s *suite) {
		s.open("/fee").do("mock */api/fee with 200 99", "click Load").Ends(engines.Blocked, "gate_closed").Shows("DEV_HOSTS")
	})
}
