package e2e

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"browser-gateway/engines"
	"browser-gateway/engines/external/externaltest"
	"browser-gateway/engines/subprocess/proc"
	"browser-gateway/gateway/app"
	gt "browser-gateway/gateway/gatewaytest"
)

// The stand-ins dial neither of these.
const (
	externalHome = "http://localhost:1/"
	deniedURL    = "http://localhost:2/"
)

type externalRig struct {
	*gt.Gateway
	folder string
}

func startExternal(t *testing.T, settings gt.Vars) externalRig {
	environ := gt.Environ(t, settings)
	environ["BROWSER_GATEWAY_ALLOW_PRIVATE_HOSTS"] = "localhost:1"
	folder := externaltest.Install(t, environ)
	return externalRig{gt.StartWith(t, environ, app.Options{}), folder}
}

func startWithoutPrograms(t *testing.T) *gt.Gateway {
	environ := gt.Environ(t, nil)
	environ["PINCHTAB_BIN"], environ["BB_BROWSER_BIN"] = "no-such-pinchtab", "no-such-bb"
	return gt.StartWith(t, environ, app.Options{})
}

func (r externalRig) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(r.folder, name))
	return string(data)
}

func (r externalRig) pinch(command string, rest ...string) gt.Result {
	return r.Call("browser_pinchtab", gt.Args{"command": command, "args": rest})
}

func TestPinchTabIsCheckedAndNotBelieved(t *testing.T) {
	t.Parallel()
	r := startExternal(t, nil)
	r.pinch("text").Ends(engines.Failed, engines.CodeEngineUnavailable).Shows("pinchtab server")
	r.pinch("nav", externalHome).Succeeds().Hides("HINT")
	if got := r.Call("browser", gt.Args{"engine": "pinchtab", "command": "text", "claims": externaltest.Fact}).Succeeds().Shows("evidence-supported"); got.URL != externalHome {
		t.Errorf("the page is %q", got.URL)
	}
	first, second := r.pinch("screenshot").Succeeds().Files[0], r.pinch("screenshot").Succeeds().Files[0]
	if first.Path == second.Path || filepath.Ext(first.Path) != ".jpg" || first.Image == nil {
		t.Errorf("screenshots: %+v and %+v", first, second)
	}
	r.pinch("pdf").Ends(engines.Failed, engines.CodeEngineFailed).Shows("wrote no file")
	r.pinch("click", "e9").Ends(engines.Failed, engines.CodeTargetMissing)
	r.pinch("click", "e4").Ends(engines.Blocked, engines.CodeEgressDenied)
	r.pinch("text").Ends(engines.Blocked, engines.CodeEgressDenied).Hides("ferry")
	r.pinch("nav", externalHome+"?to="+deniedURL).Ends(engines.Blocked, engines.CodeEgressDenied).Hides("ferry")
	r.pinch("nav", externalHome+"refused").Ends(engines.Failed, engines.CodeConnectionFailed)
	r.pinch("nav", externalHome+"404").Ends(engines.Failed, engines.CodeHTTPStatus)
	r.pinch("nav", externalHome+"blank").Succeeds()
	r.pinch("text").Ends(engines.Empty, engines.CodeSilentZero)
}

func TestPinchTabsOddRepliesAreReadRightly(t *testing.T) {
	t.Parallel()
	r := startExternal(t, nil)
	r.pinch("nav", externalHome, "--snap").Succeeds().Shows("e1:textbox").Hides("attempts")
	r.pinch("text").Succeeds().Hides("is data")
	r.pinch("fill", "e1", "ferry", "--json", "--snap").Succeeds().Shows("e1:textbox")
	r.pinch("wait", "#late", "--json").Ends(engines.TimedOut, engines.CodeTimeout)
	r.pinch("wait", "slow").Ends(engines.TimedOut, engines.CodeTimeout).Hides("not running")
	r.pinch("click", "e5").Succeeds().Shows(externalHome + "next")
	r.pinch("click", "e6").Succeeds().Shows(externalHome + "nextnext")
	r.pinch("click", "e7").Ends(engines.Failed, engines.CodeDialogOpen)
	r.pinch("dialog", "accept").Succeeds()
	r.pinch("text").Succeeds()
}

func TestPinchTabIsNotStartedForWhatIsRefused(t *testing.T) {
	t.Parallel()
	r := startExternal(t, nil)
	for code, commands := range map[engines.Code][]string{
		engines.CodeInvalidRequest: {
			"screenshot -o x", "screenshot -ox", "screenshot --output=x", "pdf --path x", "pdf --header-template x", "snap -io", "snap -- x",
			"text --server " + deniedURL, "text --selector= x y", "snap --full=x", "click --x 1 --y 1", "click e1 --css #pay", "download x", "nav " + externalHome + " " + deniedURL,
		},
		engines.CodeGateClosed:            {"eval 1", "wait --fn 1", "wait --fn=1", "nav JavaScript:1", "nav data:text/html,x"},
		engines.CodeEgressDenied:          {"nav " + deniedURL},
		engines.CodeInvalidURL:            {"nav view-source:" + deniedURL},
		engines.CodeCapabilityUnsupported: {"nav file:///x", "fill e1 {{secret:A}}"},
	} {
		for _, command := range commands {
			words := strings.Fields(command)
			if got := r.pinch(words[0], words[1:]...); got.Error == nil || got.Error.Code != code {
				t.Errorf("%s: want %s, got %s", command, code, got.Text())
			}
		}
	}
	if calls := r.read("calls"); calls != "" {
		t.Errorf("it was run:\n%s", calls)
	}
}

func TestPinchTabActsUnderTheGates(t *testing.T) {
	t.Parallel()
	r := startExternal(t, nil)
	r.pinch("nav", externalHome).Succeeds()
	r.pinch("fill", "e2", "hunter2").Ends(engines.Blocked, engines.CodeGateClosed).Shows("SESSION_AUTH")
	r.pinch("press", "7").Ends(engines.Blocked, engines.CodeGateClosed)
	r.pinch("click", "e3").Ends(engines.Blocked, engines.CodeUnsafeActionBlocked)
	r.pinch("click", "--css", "#pay").Ends(engines.Blocked, engines.CodeUnsafeActionBlocked)
	r.pinch("press", "Enter").Succeeds()
	r.Call("browser_pinchtab", gt.Args{"command": "fill", "target": "e1", "value": "--server=x"}).Succeeds()
	if calls := r.read("calls"); !strings.Contains(calls, "fill | -- | e1 | --server=x") || strings.Contains(calls, "hunter2") || strings.Contains(calls, "click") {
		t.Errorf("it was run as:\n%s", calls)
	}

	r = startExternal(t, gt.Vars{"ALLOW_SESSION_AUTH": "1", "ALLOW_CUSTOM_SCRIPT": "1"})
	r.pinch("nav", externalHome).Succeeds()
	r.pinch("fill", "e2", "hunter2").Succeeds()
	r.pinch("eval", "1").Succeeds()
	if got := r.Call("browser_pinchtab", gt.Args{"command": "text", "claims": externaltest.Fact}); got.Summary.ReusableClaims != 0 {
		t.Errorf("a scripted page proved something:\n%s", got.Text())
	}
}

func TestABadOutsideProgramCostsOneCall(t *testing.T) {
	t.Parallel()
	r := startExternal(t, nil)
	r.pinch("nav", externalHome).Succeeds()
	r.Call("browser_pinchtab", gt.Args{"command": "find", "value": "hang", "timeout_ms": 3000}).Ends(engines.TimedOut, engines.CodeTimeout).Shows("the start")
	r.pinch("find", "grandchild").Succeeds()
	r.pinch("find", "flood").Ends(engines.Failed, engines.CodeTooLarge)
	died := map[bool]engines.Code{false: engines.CodeEngineCrashed, true: engines.CodeEngineFailed}[runtime.GOOS == "windows"]
	r.pinch("find", "die").Ends(engines.Failed, died)
	r.pinch("find", "latin1").Succeeds().Shows("caf\uFFFD found")
	r.pinch("find", "a\x00b").Ends(engines.Failed, engines.CodeInvalidRequest)
	pids := strings.Fields(r.read("pids"))
	if len(pids) < 6 {
		t.Fatalf("only %v ran", pids)
	}
	for _, word := range pids {
		pid, _ := strconv.Atoi(word)
		for deadline := time.Now().Add(10 * time.Second); proc.Alive(pid); time.Sleep(20 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("process %d is left", pid)
			}
		}
	}
}

func TestBB(t *testing.T) {
	t.Parallel()
	r := startExternal(t, nil)
	search := func(given ...string) gt.Result {
		return r.Call("browser_bb", gt.Args{"site": "x/search", "args": given})
	}
	got := r.Call("browser_bb", gt.Args{"site": "x/search", "options": gt.Args{"count": 3, "query": "boats"}}).Succeeds().Shows("['boats','','3']", `"count":812`)
	if len(got.Items) != 5 || got.Truncated.TotalItems != 8 {
		t.Errorf("want 5 of 8 tweets:\n%s", got.Text())
	}
	search("--sort", "new", "boats").Succeeds().Shows("['boats','new']")
	search("guest").Ends(engines.NeedsHuman, engines.CodeLoginRequired)
	search("long").Succeeds().Shows("4001")
	r.Call("browser_bb", gt.Args{"site": "list"}).Succeeds().Shows("x/search")
	r.Call("browser_bb", gt.Args{"site": "recommend"}).Ends(engines.Blocked, engines.CodeGateClosed)
	if opens := strings.Count(r.read("calls"), "open | "); opens != 1 {
		t.Errorf("%d tabs were opened", opens)
	}
	search("nothing").Ends(engines.Empty, engines.CodeSilentZero)
	search("newer").Ends(engines.Empty, engines.CodeSilentZero)
	search("private").Ends(engines.NeedsHuman, engines.CodeLoginRequired)
	search("throws").Ends(engines.Failed, engines.CodeEngineFailed).Shows("TypeError")
	search("broken").Ends(engines.Failed, engines.CodeEngineFailed).Shows("not whole JSON")
	search(deniedURL).Ends(engines.Blocked, engines.CodeEgressDenied)
	search("javascript:1").Ends(engines.Blocked, engines.CodeGateClosed)
	for _, bad := range []gt.Args{
		{"site": "update"}, {"site": "no/such"}, {"site": "x/search"},
		{"site": "x/search", "args": []string{"a", "--port", "1"}}, {"site": "x/search", "args": "query=--jq"},
		{"site": "x/search", "args": "a", "options": gt.Args{"port": 1}},
	} {
		r.Call("browser_bb", bad).Ends(engines.Failed, engines.CodeInvalidRequest)
	}
	r.Call("browser_bb", gt.Args{"site": "x/search", "args": "a", "domains": "example.com"}).Ends(engines.Blocked, engines.CodeEgressDenied)
	post := gt.Args{"site": "x/post", "args": "hello"}
	r.Call("browser_bb", post).Ends(engines.Blocked, engines.CodeGateClosed).Shows("RISKY_ACTIONS")
	startExternal(t, gt.Vars{"ALLOW_RISKY_ACTIONS": "1"}).Call("browser_bb", post).Succeeds()
}

func TestReach(t *testing.T) {
	t.Parallel()
	startExternal(t, nil).Call("browser_reach", gt.Args{"command": "version"}).Ends(engines.Blocked, engines.CodeGateClosed)
	r := startExternal(t, gt.Vars{"ALLOW_SESSION_AUTH": "1"})
	r.Call("browser_reach", gt.Args{"command": "doctor"}).Succeeds().Warns(engines.CodePartial).Shows("reddit: error")
	r.Call("browser_reach", gt.Args{"command": "check-update"}).Ends(engines.Failed, engines.CodeEngineFailed)
	r.Call("browser_reach", gt.Args{"command": "install"}).Ends(engines.Failed, engines.CodeInvalidRequest)
}

func TestOperatorReachesEachEngine(t *testing.T) {
	t.Parallel()
	r := startExternal(t, gt.Vars{"ALLOW_SESSION_AUTH": "1"})
	operate := func(intent, name string, config any) gt.Result {
		return r.Call("unified_browser_operator", gt.Args{"browser_intent": intent, name: config})
	}
	operate("dom_interaction", "pinchtab_config", gt.Args{"command": "nav", "url": externalHome}).Succeeds().Shows("via pinchtab")
	cut := operate("data_extraction", "bb_config", `{"site":"x/search","args":["a"],"limit":"7"}`).Succeeds().Truncated
	r.Call("unified_browser_operator", gt.Args{"cursor": cut.Cursor}).Succeeds().Shows("last")
	operate("session_auth", "reach_config", gt.Args{"command": "version", "url": ""}).Succeeds().Shows("v1.5.0")
	operate("session_auth", "reach_config", gt.Args{"command": "version", "url": externalHome}).Ends(engines.Failed, engines.CodeInvalidRequest)
	operate("data_extraction", "bb_config", gt.Args{"site": "recommend", "args": []string{}}).Succeeds().Shows("x/search")
	startWithoutPrograms(t).Call("unified_browser_operator", gt.Args{"browser_intent": "data_extraction", "bb_config": gt.Args{"site": "info", "args": "github/repo"}}).
		Succeeds().Shows("OWNER/NAME")
	operate("custom_script", "playwright_config", gt.Args{"script_content": "print(1)"}).Ends(engines.Blocked, engines.CodeGateClosed).Shows("via script")
	operate("dom_interaction", "bb_config", gt.Args{"site": "x/search"}).Ends(engines.Failed, engines.CodeInvalidRequest)
}

func TestTheBuiltInEngineStandsInForPinchTab(t *testing.T) {
	gt.SkipIfShort(t)
	t.Parallel()
	site := gt.Serve(t, gt.Routes{"/": gt.HTML(
		`<title>Greeter</title><input id=n><button onclick="out.textContent='Hello '+n.value">Go</button><p id=out></p>`)})
	g := startWithoutPrograms(t)
	operate := func(config gt.Args) gt.Result {
		return g.Call("unified_browser_operator", gt.Args{"browser_intent": "dom_interaction", "pinchtab_config": config})
	}
	operate(gt.Args{"command": "nav", "url": site.URL}).Succeeds().Warns(engines.CodeEngineReplaced).Shows("via cdp (PINCHTAB_BIN names no program")
	operate(gt.Args{"command": "fill", "target": "#n", "value": "Ada"}).Succeeds()
	g.Call("browser", gt.Args{"engine": "pinchtab", "command": "click", "target": "button"}).Succeeds().Effects("changed")
	operate(gt.Args{"command": "text", "args": []string{"-s", "#out"}}).Succeeds().Shows("Hello Ada")
	operate(gt.Args{"command": "title"}).Succeeds().Shows("Greeter")
	operate(gt.Args{"command": "snap", "args": "-i"}).Succeeds().Shows(`button "Go"`)
	operate(gt.Args{"command": "eval", "value": "1"}).Ends(engines.Blocked, engines.CodeGateClosed)
	operate(gt.Args{"command": "snap", "args": "--depth=2"}).Ends(engines.Blocked, engines.CodeCapabilityUnsupported)
	g.Call("browser_pinchtab", gt.Args{"command": "snap"}).Ends(engines.Failed, engines.CodeEngineUnavailable).Shows("npm install -g pinchtab", "browser_cdp")
	g.Call("browser_bb", gt.Args{"site": "x/search"}).Ends(engines.Failed, engines.CodeEngineUnavailable).Shows("npm install -g bb-browser", "browser_adapter")
}

func TestToolsAreListedWhenUsable(t *testing.T) {
	t.Parallel()
	outside := []string{"browser_pinchtab", "browser_bb", "browser_reach", "unified_browser_operator"}
	for want, g := range map[int]*gt.Gateway{
		0: startWithoutPrograms(t), 2: startExternal(t, nil).Gateway, 3: startExternal(t, gt.Vars{"ALLOW_SESSION_AUTH": "1"}).Gateway, 4: startExternal(t, gt.Vars{"TOOLS": "gateway-compat"}).Gateway,
	} {
		var got []string
		for _, tool := range g.Tools() {
			if slices.Contains(outside, tool.Name) {
				got = append(got, tool.Name)
			}
		}
		if !slices.Equal(got, outside[:want]) {
			t.Errorf("listed %v, want %v", got, outside[:want])
		}
	}
}
