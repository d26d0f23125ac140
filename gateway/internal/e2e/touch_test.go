package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"browser-gateway/engines"
	"browser-gateway/gateway/compat/touch"
	"browser-gateway/gateway/gatewaytest"
)

func TestTouchToolsWalkASession(t *testing.T) {
	gatewaytest.SkipIfShort(t)
	const fact, secret = "The ferry to Hoy leaves at nine every morning.", "plum-tree-4471"
	routes := gatewaytest.Routes{
		"/": gatewaytest.HTML("<title>Ferry</title><main><h1>Timetable</h1><p>" + fact + "</p></main>"),
		"/book": gatewaytest.HTML(`<h1>Book</h1><form action="/done"><label>Name <input name="n"></label><label>Voucher <input name="v"></label>
			<label>Password <input type="password"></label></form><button onclick="this.textContent='Added'">Add a bicycle</button>
			<button onclick="this.textContent='Paid'">Pay now</button>`),
		"/done": func(w http.ResponseWriter, r *http.Request) {
			gatewaytest.HTML("<p>Booked with "+r.FormValue("v"))(w, r)
		},
	}
	site, other := gatewaytest.Serve(t, routes), gatewaytest.Serve(t, routes)
	searxng := gatewaytest.Serve(t, gatewaytest.Routes{
		"/search": gatewaytest.Reply(http.StatusOK, "application/json", `{"results": [{"title": "Ferry", "url": "`+site.URL+`"}]}`),
	})
	g := gatewaytest.Start(t, gatewaytest.Vars{"TOOLS": touch.Set, "SEARXNG_URL": searxng.URL})
	called := map[string]bool{}
	call := func(tool string, more gatewaytest.Args) gatewaytest.Result {
		t.Helper()
		if more["sessionId"] = "trip-1"; strings.HasPrefix(tool, "tb_telemetry") || tool == "tb_status" {
			delete(more, "sessionId")
		}
		result := g.Call(tool, more).Hides(secret)
		if called[tool] = true; !result.AsJSON {
			t.Errorf("%s does not answer as JSON", tool)
		}
		return result
	}

	call("tb_open", gatewaytest.Args{"target": site.URL}).Ends(engines.Failed, engines.CodeSessionExpired)
	if id := call("tb_session_create", gatewaytest.Args{"allowDomains": []string{"127.0.0.1"}}).Succeeds().SessionID; id != "trip-1" {
		t.Errorf("the session is %q", id)
	}
	call("tb_session_synthesize", gatewaytest.Args{}).Ends(engines.Empty, engines.CodeSilentZero)
	call("tb_tab_list", gatewaytest.Args{}).Ends(engines.Empty, engines.CodeSilentZero).Shows("tb_tab_open")
	call("tb_session_create", gatewaytest.Args{}).Ends(engines.Failed, engines.CodeInvalidRequest)
	call("tb_read_view", gatewaytest.Args{}).Ends(engines.Failed, engines.CodeInvalidRequest)
	call("tb_open", gatewaytest.Args{"target": strings.Replace(site.URL, "127.0.0.1", "localhost", 1)}).Ends(engines.Blocked, engines.CodeEgressDenied)
	call("tb_open", gatewaytest.Args{"target": site.URL, "sourceRisk": "low"}).Succeeds().Shows(fact).Warns(engines.CodeNotHonoured)
	cut := call("tb_read_view", gatewaytest.Args{"budget": 8}).Succeeds().Hides("every morning")
	call("tb_read_view", gatewaytest.Args{"cursor": cut.Truncated.Cursor}).Succeeds().Shows("every morning")
	call("tb_extract", gatewaytest.Args{"claims": []string{fact}}).Succeeds().Shows("evidence-supported")
	call("tb_policy", gatewaytest.Args{}).Succeeds().Shows("allow")

	page := call("tb_tab_open", gatewaytest.Args{"target": site.URL + "/book"}).Succeeds()
	ref := regexp.MustCompile(`Add a bicycle.*\[(e\d+)\]`).FindStringSubmatch(page.Content)
	if ref == nil {
		t.Fatalf("no ref in %s", page.Content)
	}
	call("tb_tab_list", gatewaytest.Args{}).Succeeds().Shows("t1 "+site.URL, "t2 "+site.URL+"/book")
	call("tb_tab_select", gatewaytest.Args{"tabId": "t1"}).Succeeds().Shows("Timetable")
	call("tb_click", gatewaytest.Args{"tabId": "t2", "targetRef": ref[1]}).Succeeds().Shows("Added")
	call("tb_tab_close", gatewaytest.Args{"tabId": "t1"}).Succeeds()
	call("tb_refresh", gatewaytest.Args{}).Succeeds().Shows("Add a bicycle")
	call("tb_checkpoint", gatewaytest.Args{}).Succeeds().Shows("Pay now")

	risks := []string{"auth", "high-risk-write"}
	call("tb_approve", gatewaytest.Args{"ackRisks": risks}).Ends(engines.Blocked, engines.CodeGateClosed).Shows("grants no permission", "ALLOW_RISKY_ACTIONS")
	call("tb_profile_set", gatewaytest.Args{"profile": "interactive-supervised-write"}).Ends(engines.Blocked, engines.CodeGateClosed)
	call("tb_click", gatewaytest.Args{"targetRef": "Pay now", "ackRisks": risks}).Ends(engines.Blocked, engines.CodeUnsafeActionBlocked).Warns(engines.CodeNotHonoured)
	call("tb_profile_set", gatewaytest.Args{"profile": "research-read-only"}).Succeeds()
	call("tb_profile", gatewaytest.Args{}).Succeeds().Shows("research-read-only")
	call("tb_type", gatewaytest.Args{"targetRef": "Name", "value": "Ada"}).Ends(engines.Blocked, engines.CodeUnsafeActionBlocked)
	call("tb_profile_set", gatewaytest.Args{"profile": "interactive-review"}).Succeeds()
	call("tb_type", gatewaytest.Args{"targetRef": "Name", "value": "Ada"}).Succeeds()

	call("tb_secret_store", gatewaytest.Args{"targetRef": "Password", "value": secret}).Succeeds()
	call("tb_type_secret", gatewaytest.Args{"targetRef": "Password", "ackRisks": risks}).Ends(engines.Blocked, engines.CodeGateClosed)
	call("tb_secret_store", gatewaytest.Args{"targetRef": "Voucher", "value": secret}).Succeeds()
	call("tb_type_secret", gatewaytest.Args{"targetRef": "Voucher"}).Succeeds()
	call("tb_submit", gatewaytest.Args{"targetRef": "Voucher"}).Succeeds().Shows("Booked with")
	if got := strings.Join(site.Requests(), " "); !strings.Contains(got, "/done?n=Ada&v="+secret) {
		t.Errorf("the site got %s", got)
	}
	call("tb_open", gatewaytest.Args{"target": other.URL + "/book"}).Succeeds()
	call("tb_type_secret", gatewaytest.Args{"targetRef": "Voucher"}).Ends(engines.Blocked, engines.CodeUnsafeActionBlocked)
	call("tb_secret_clear", gatewaytest.Args{}).Succeeds().Shows(`"cleared":2`)
	call("tb_type_secret", gatewaytest.Args{"targetRef": "Voucher"}).Ends(engines.Failed, engines.CodeInvalidRequest)

	call("tb_search", gatewaytest.Args{"query": "ferry"}).Succeeds().Shows(site.URL)
	call("tb_search_open_top", gatewaytest.Args{}).Succeeds().Shows(fact)
	call("tb_search_open_result", gatewaytest.Args{"rank": 1}).Succeeds().Shows(fact)

	call("tb_session_synthesize", gatewaytest.Args{"noteLimit": 3}).Succeeds().Warns(engines.CodeNotHonoured).Shows(fact, "visitedUrls")
	call("tb_cancel", gatewaytest.Args{}).Ends(engines.Empty, engines.CodeSilentZero)
	call("tb_status", gatewaytest.Args{}).Succeeds().Shows(`"sessions":1`)
	call("tb_session_close", gatewaytest.Args{}).Succeeds()
	call("tb_telemetry_recent", gatewaytest.Args{"limit": 1}).Succeeds().Shows("tb_session_close").Hides("tb_status")
	call("tb_telemetry_summary", gatewaytest.Args{}).Succeeds().Shows(`{"blocked":1,"succeeded":1},"tool":"tb_click"`)
	call("tb_tab_list", gatewaytest.Args{}).Ends(engines.Failed, engines.CodeSessionExpired)
	for _, tool := range g.Tools() {
		if !called[tool.Name] {
			t.Errorf("%s is listed, and the walk leaves it out", tool.Name)
		}
	}
}

func TestTouchCancelEndsARunningCall(t *testing.T) {
	arrived, hungUp := make(chan struct{}), make(chan struct{})
	site := gatewaytest.Serve(t, gatewaytest.Routes{"/slow": func(_ http.ResponseWriter, r *http.Request) {
		close(arrived)
		<-r.Context().Done()
		close(hungUp)
	}})
	g := gatewaytest.Start(t, nil)
	bystander := g.Call("tb_session_create", nil).Succeeds().SessionID
	ended := make(chan gatewaytest.Result, 1)
	go func() { ended <- g.Call("tb_open", gatewaytest.Args{"target": site.URL + "/slow"}) }()
	<-arrived
	g.Call("tb_cancel", gatewaytest.Args{"sessionId": bystander}).Ends(engines.Empty, engines.CodeSilentZero)
	g.Call("tb_cancel", nil).Succeeds().Shows(`"cancelled":1`)
	(<-ended).Ends(engines.Failed, engines.CodeCancelled)
	<-hungUp
	g.Call("tb_session_close", gatewaytest.Args{"sessionId": bystander}).Succeeds()
}

func TestTouchRefusesWhatItCannotDo(t *testing.T) {
	g, site, mark := gatewaytest.Start(t, nil), gatewaytest.Serve(t, nil), filepath.Join(t.TempDir(), "ran")
	g.Call("tb_extract", gatewaytest.Args{"target": site.URL, "claims": "It is so.", "verifierCommand": "touch " + mark}).
		Ends(engines.Blocked, engines.CodeCapabilityUnsupported).Shows("VERIFIER_COMMAND")
	if _, err := os.Stat(mark); err == nil {
		t.Error("the command was run")
	}
	for tool, args := range map[string]gatewaytest.Args{
		"tb_extract": {"target": site.URL}, "tb_open": {"target": site.URL, "browser": "perhaps"},
		"tb_read_view": {"target": site.URL, "tabId": "t1"}, "tb_session_create": {"sessionId": "a/b"}, "tb_status": {"find": "x"},
	} {
		g.Call(tool, args).Ends(engines.Failed, engines.CodeInvalidRequest)
	}
}

func TestAWallGivesATouchSessionNoTab(t *testing.T) {
	site := gatewaytest.Serve(t, gatewaytest.Routes{
		"/paid": gatewaytest.Reply(http.StatusPaymentRequired, "text/html", "<p>Subscribe to continue reading."),
		"/free": gatewaytest.HTML("<p>The Starter plan costs $29 a month."),
	})
	g := gatewaytest.Start(t, gatewaytest.Vars{"TOOLS": touch.Set})
	g.Call("tb_session_create", gatewaytest.Args{"sessionId": "trip"}).Succeeds()
	g.Call("tb_open", gatewaytest.Args{"sessionId": "trip", "target": site.URL + "/paid"}).Ends(engines.NeedsHuman, engines.CodePaywall)
	if r := g.Call("tb_open", gatewaytest.Args{"sessionId": "trip", "target": site.URL + "/free"}).Succeeds(); r.Route.Engine != "fetch" {
		t.Errorf("got %s", r.JSON())
	}
}
