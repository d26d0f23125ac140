package e2e

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"browser-gateway/engines"
	"browser-gateway/gateway/app"
	gt "browser-gateway/gateway/gatewaytest"
)

const bbSearch = `const reply = await fetch('/api/' + args.path);
const data = await reply.json();
return {count: 812, boats: data.hits.map((hit, i) => ({rank: i + 1, title: hit.title, url: '/boat/' + hit.id}))};`

type bbRig struct {
	*gt.Gateway
	t      *testing.T
	folder string
}

func startBB(t *testing.T, vars gt.Vars) bbRig {
	environ, folder := gt.Environ(t, vars), filepath.Join(t.TempDir(), "sites")
	environ["BB_SITES_DIR"], environ["BB_BROWSER_BIN"] = folder, "no-such-bb"
	return bbRig{gt.StartWith(t, environ, app.Options{}), t, folder}
}

func (r bbRig) write(name, text string) {
	r.t.Helper()
	path := filepath.Join(r.folder, name)
	must(r.t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(r.t, os.WriteFile(path, []byte(text), 0o600))
}

// bbSource is an adapter whose body starts on line 5.
func bbSource(site *gt.Site, body string) string {
	return `/* @meta
{"domain": "` + site.Host() + `", "readOnly": true, "args": {"path": {"required": true}, "count": "How many", "after": {"default": 1}}}
*/
async function(args) {
` + body + "\n};\n"
}

func (r bbRig) run(site *gt.Site, body string, operands ...string) gt.Result {
	r.write("boats/run.js", bbSource(site, body))
	return r.Call("browser_adapter", gt.Args{"adapter": "boats/run", "args": operands})
}

func serveBoats(t *testing.T, home http.HandlerFunc) *gt.Site {
	const kind = "application/json"
	return gt.Serve(t, gt.Routes{
		"/{$}":           home,
		"/api/some":      gt.Reply(200, kind, `{"hits": [{"id": 1, "title": "Ferry"}, {"id": 2, "title": "Tug"}]}`),
		"/api/none":      gt.Reply(200, kind, `{"hits": []}`),
		"/api/moved":     gt.Reply(200, kind, `{"results": []}`),
		"/api/renamed":   gt.Reply(200, kind, `{"hits": [{"key": 1, "name": "Ferry"}]}`),
		"/api/text":      gt.Reply(200, "text/plain", `a new format`),
		"/api/limited":   gt.Reply(429, kind, `{"hits": []}`),
		"/api/forbidden": gt.Reply(403, kind, `{"hits": []}`),
		"/api/challenge": gt.Challenge(""),
	})
}

func TestFilesRunInChromium(t *testing.T) {
	gt.SkipIfShort(t)
	t.Parallel()
	r := startBB(t, gt.Vars{"ALLOW_SESSION_AUTH": "1"}) // with no profile to use
	site := serveBoats(t, gt.HTML(`<h1>Boats</h1><script>fetch('/api/limited')</script>`))
	r.run(site, bbSearch, "some").Succeeds().Shows("Ferry", `"count":812`).Hides("profile_used", "partial")

	const swallows = "try {" + bbSearch + "} catch { return {boats: []}; }"
	for _, c := range []struct {
		body, path string
		status     engines.Status
		code       engines.Code
	}{
		{bbSearch, "moved", engines.Failed, engines.CodeAdapterDrift},
		{bbSearch, "renamed", engines.Failed, engines.CodeAdapterDrift},
		{swallows, "text", engines.Failed, engines.CodeAdapterDrift},
		{swallows, "limited", engines.Failed, engines.CodeRateLimited},
		{swallows, "forbidden", engines.Failed, engines.CodeHTTPStatus},
		{swallows, "challenge", engines.NeedsHuman, engines.CodeChallenge},
		{strings.Replace(swallows, "fetch", "window.fetch", 1), "limited", engines.Failed, engines.CodeRateLimited},
	} {
		r.run(site, c.body, c.path).Ends(c.status, c.code)
	}
	r.run(site, `return {error: 'Not logged in', hint: 'Open the harbour first'};`, "x").
		Ends(engines.NeedsHuman, engines.CodeLoginRequired).Shows("Open the harbour first")
	r.run(site, "const a = 1;\nreturn a +* 2;", "x").Ends(engines.Failed, engines.CodeAdapterBroken).Shows("run.js:6")

	r.write("boats/run.js", bbSource(site, "for (;;);"))
	r.Call("browser_adapter", gt.Args{"adapter": "boats/run", "args": "x", "timeout_ms": 700}).Ends(engines.TimedOut, engines.CodeTimeout)

	// The door stands in for bb-browser. Values stay text, and a string is read as JSON.
	const odd = "\"'`${1+1}\\ */ )"
	r.write("boats/run.js", bbSource(site, "return JSON.stringify([args]);"))
	got := r.Call("browser", gt.Args{"site": "boats/run", "args": []string{odd}, "options": gt.Args{"count": 3}}).Succeeds().Warns(engines.CodeEngineReplaced)
	var echoed map[string]string
	if err := json.Unmarshal(got.Items[0], &echoed); err != nil || len(echoed) != 2 || echoed["path"] != odd || echoed["count"] != "3" {
		t.Errorf("the arguments arrived as %s: %v", got.Items[0], err)
	}

	for _, home := range []http.HandlerFunc{gt.Reply(404, "text/html", ""), gt.Redirect(site.URL)} {
		r.run(serveBoats(t, home), bbSearch, "some").Succeeds()
	}
	signIn := serveBoats(t, gt.HTML(`<title>Sign in</title><form><input name=user><input type=password><button>Sign in</button></form>`))
	r.run(signIn, bbSearch, "none").Ends(engines.Empty, engines.CodeSilentZero)
	r.run(signIn, `return [...document.querySelectorAll('li')];`, "x").Ends(engines.NeedsHuman, engines.CodeLoginRequired)
}

func TestAFileGetsTimeForThePageToSettle(t *testing.T) {
	gt.SkipIfShort(t)
	t.Parallel()
	site := serveBoats(t, gt.HTML(`<h1>Boats</h1><script>setTimeout(() => document.cookie = "token=1", 1500)</script>`))
	const guarded = `if (!document.cookie.includes(args.path)) return {error: 'No such cookie', hint: 'Please log in first'}; return [{title: 'Ferry'}];`
	r := startBB(t, nil)
	r.run(site, guarded, "token").Succeeds().Shows("Ferry")
	r.run(site, guarded, "never").Ends(engines.NeedsHuman, engines.CodeLoginRequired)
}

func TestTheProfileIsUsedOnlyBehindItsGate(t *testing.T) {
	gt.SkipIfShort(t)
	t.Parallel()
	home := t.TempDir()
	bbRig{t: t, folder: home}.write("profiles/default/profile.json", `{"version":1}`)
	const counts = `return {visits: localStorage.visits = +(localStorage.visits ?? 0) + 1};`
	site := serveBoats(t, http.NotFound)

	startBB(t, gt.Vars{"HOME": home}).run(site, counts, "x").Succeeds().Shows(`"visits":1`).Hides("profile_used")
	open := startBB(t, gt.Vars{"HOME": home, "ALLOW_SESSION_AUTH": "1"})
	for _, fresh := range []*gt.Site{serveBoats(t, http.NotFound), serveBoats(t, http.NotFound)} { // the profile's first tab, and a later one
		open.run(fresh, counts, "x").Succeeds()
		if loads := slices.DeleteFunc(fresh.Requests(), func(path string) bool { return path != "/" }); len(loads) != 1 {
			t.Errorf("a home page that is a 404 was asked for %d times", len(loads))
		}
	}
	open.run(site, counts, "x").Succeeds().Shows(`"visits":1`).Warns(engines.CodeProfileUsed)
	open.write("boats/run.js", bbSource(site, "await new Promise(() => {});"))
	open.Call("browser_adapter", gt.Args{"adapter": "boats/run", "args": "x", "timeout_ms": 700}).Ends(engines.TimedOut, engines.CodeTimeout)
	open.run(site, counts, "x").Succeeds().Shows(`"visits":2`)
}

func TestHeaders(t *testing.T) {
	gt.SkipIfShort(t)
	t.Parallel()
	r := startBB(t, nil)
	for _, name := range []string{"port/find", "port"} { // the folder is not there yet
		r.Call("browser_adapter", gt.Args{"adapter": name}).Ends(engines.Failed, engines.CodeInvalidRequest).Shows("BB_SITES_DIR cannot be read")
	}
	const function = "async function(args) {}"
	const named = "\ufeff/* @meta\r\n" + `{"name": "port/find", "domain": "localhost:1", "readOnly": true, "args": {"z": {"required": true}, "a": "Help"},
"example": "bb-browser site port/find \"two words\" --a 5"}` + "\r\n*/\r\n" + function
	r.write("boats/named.js", named)
	r.write("../outside/secret.js", named)
	r.write("boats/old.js", "// @description The old form\n// @domain localhost:1\n// @args from, to\n"+function)
	r.write("bad/json.js", "/* @meta\n{\n\"domain\": \"localhost:1\"\n\"args\": {}}\n*/\n"+function)
	r.write("bad/domain.js", "/* @meta\n{\n\"domain\": \"a@localhost/b\"}\n*/\n"+function)
	r.write("bad/module.js", "// @domain localhost:1\n\nexport default "+function)
	r.write("bad/bare.js", function)

	describe := func(name string) gt.Result {
		return r.Call("browser_adapter", gt.Args{"adapter": name, "command": "describe"})
	}
	r.Call("browser_adapter", gt.Args{}).Succeeds().Shows("port/find", "z [a]", "[from] [to]", "json.js:4", "github/repos").Hides("boats/named")
	for _, name := range []string{"port/find", "boats/named"} {
		describe(name).Succeeds().Shows(`["two words","a=5"]`, "Help")
	}
	for name, line := range map[string]string{"json": "4", "domain": "3", "module": "3", "bare": "1"} {
		describe("bad/"+name).Ends(engines.Failed, engines.CodeAdapterBroken).Shows(name + ".js:" + line)
	}
	for _, name := range []string{"../outside/secret", "boats/../../outside/secret", "boats/old.js/x"} {
		describe(name).Ends(engines.Failed, engines.CodeInvalidRequest)
	}
	r.Call("browser_adapter", gt.Args{"adapter": "boats/old"}).Ends(engines.Blocked, engines.CodeGateClosed).Shows("ALLOW_RISKY_ACTIONS")
	r.Call("browser_adapter", gt.Args{"adapter": "port/find", "args": "x", "domains": "boats.test"}).Ends(engines.Blocked, engines.CodeEgressDenied)
	r.Call("unified_browser_operator", gt.Args{"browser_intent": "data_extraction", "bb_config": gt.Args{"site": "port/find", "args": []string{"x", "--b", "1"}}}).
		Ends(engines.Failed, engines.CodeInvalidRequest).Shows("it takes z, a")
}
