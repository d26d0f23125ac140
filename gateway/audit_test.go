package gateway_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"browser-gateway/engines"
	"browser-gateway/engines/audit"
	"browser-gateway/gateway/gatewaytest"
)

const auditedPrices = "<title>Pricing</title><p>The Starter plan costs $29 a month.<p>The Team plan costs $99 a month."

func findingsOf(r gatewaytest.Result) (found []string) {
	for _, f := range engines.ReportOf[*audit.Audit](r.Reports).Findings {
		found = append(found, fmt.Sprint(f.Line, " ", f.Kind))
	}
	return found
}

func TestAuditChecksEachSentenceAgainstItsOwnSource(t *testing.T) {
	site := gatewaytest.Serve(t, gatewaytest.Routes{
		"/prices": gatewaytest.HTML(auditedPrices),
		"/museum": gatewaytest.HTML("<p>The museum opens at nine on weekdays."),
		"/down":   gatewaytest.Reply(500, "text/plain", "The ferry leaves at noon."),
	})
	answer := strings.ReplaceAll(`The [Starter plan](@/prices) costs $29 a month.
The Team plan costs $79 a month ([source](@/prices#team)).
The museum opens at nine on weekdays [1](@/prices).
The museum opens at nine on weekdays [1](@/prices) [2](@/museum).
The bridge was built in 1932 [3](@/gone).
The ferry leaves at noon [4](@/down).
There is no evidence of a breach.`, "@", site.URL)
	g := gatewaytest.Start(t, gatewaytest.Vars{"MODEL": "off"})
	r := g.Call("browser", gatewaytest.Args{"answer": answer, "browser": "never"}).Succeeds().Warns(engines.CodePartial).
		Shows("read via audit", "2 of 6 cited sentences supported", "line 2 contradicted c2", `c2 "The Team plan costs $99 a month."`)
	want := []string{"2 contradicted", "2 missing-section", "3 unsupported", "5 dead-link", "6 unchecked", "7 uncited", "7 unscoped-absence"}
	if got := findingsOf(r); !slices.Equal(got, want) {
		t.Errorf("findings %v, want %v", got, want)
	}
	if len(r.ClaimOutcomes) != 6 || r.ClaimOutcomes[3].Citation.URL != site.URL+"/museum" {
		t.Errorf("outcomes: %s", r.JSON())
	}
	if got := strings.Count(strings.Join(site.Requests(), " "), "/prices"); got != 1 {
		t.Errorf("a source was fetched %d times", got)
	}
	g.Call("browser_verify", gatewaytest.Args{"answer": "Nothing here has a link."}).Ends(engines.Empty, engines.CodeSilentZero)
	g.Call("browser_verify", gatewaytest.Args{"answer": answer, "claims": "x"}).Ends(engines.Failed, engines.CodeInvalidRequest)
	g.Call("browser", gatewaytest.Args{"answer": strings.Repeat("It is so [1]("+site.URL+").\n\n", 501)}).
		Ends(engines.Failed, engines.CodeInvalidRequest).Shows("501 cited")
}

func TestAuditOfALongAnswerIsWholeAndTerse(t *testing.T) {
	site := gatewaytest.Serve(t, gatewaytest.Routes{"/": gatewaytest.HTML(auditedPrices)})
	answer := strings.Repeat("This line has no source.\nThe Starter plan costs $29 a month [1].\n", 120) +
		"The Team plan costs $79 a month [1].\n\n[1]: " + site.URL
	r := gatewaytest.Start(t, gatewaytest.Vars{"MODEL": "off"}).Call("browser_verify", gatewaytest.Args{"answer": answer}).
		Succeeds().Warns(engines.CodeReplyShortened).Shows("120 uncited", "line 241 contradicted c121", "c120:240")
	if len(r.ClaimOutcomes) != 121 || len(r.Text()) > 4000 {
		t.Errorf("%d outcomes, and %d bytes of text", len(r.ClaimOutcomes), len(r.Text()))
	}
}

func TestAuditCallsASlowSourceUncheckedAndNotDead(t *testing.T) {
	site := gatewaytest.Serve(t, gatewaytest.Routes{"/": gatewaytest.Stall("")})
	r := gatewaytest.Start(t, nil).Call("browser", gatewaytest.Args{"answer": "It is so [1](" + site.URL + ").", "timeout_ms": 500, "browser": "never"}).
		Ends(engines.TimedOut, engines.CodeTimeout)
	if got := findingsOf(r); !slices.Equal(got, []string{"1 unchecked"}) || len(r.ClaimOutcomes) != 1 {
		t.Errorf("got %s", r.JSON())
	}
}

func TestAuditSeesNoSecret(t *testing.T) {
	site := gatewaytest.Serve(t, gatewaytest.Routes{"/": gatewaytest.HTML("<p>The vault password is plumtreehouse today.")})
	r := gatewaytest.Start(t, gatewaytest.Vars{"MODEL": "off", "SECRET_VAULT": "plumtreehouse", "SECRET_VAULT_HOSTS": "localhost"}).
		Call("browser", gatewaytest.Args{"answer": "The vault password is plumtreehouse today [1](" + site.URL + ")."}).Succeeds().Hides("plumtreehouse")
	if r.ClaimOutcomes[0].ReuseAllowed {
		t.Error("an answer confirmed a guess at a secret")
	}
}

func TestAuditSaysWhichJudgeWasMissing(t *testing.T) {
	site := gatewaytest.Serve(t, gatewaytest.Routes{"/": gatewaytest.HTML(ferryNews)})
	audit := func(vars gatewaytest.Vars) gatewaytest.Result {
		return gatewaytest.Start(t, vars).Call("browser_verify", args{"answer": ferryParaphrase + " [1](" + site.URL + ")", "browser": "never"}).Succeeds()
	}
	audit(gatewaytest.Vars{"MODEL": t.TempDir()}).Warns(engines.CodeRulesOnly).Shows("setup model")
	audit(gatewaytest.Vars{"MODEL": "off", "VERIFIER_COMMAND": "false"}).Warns(engines.CodePartial).Shows("second verifier failed").Hides("setup model")
}
