package e2e

import (
	"testing"

	"browser-gateway/adapters/webai"
	"browser-gateway/adapters/webai/webaitest"
	"browser-gateway/engines"
	gt "browser-gateway/gateway/gatewaytest"
)

func TestEachObstacleHasItsOwnError(t *testing.T) {
	d := sit(t)
	for _, c := range []struct {
		vendor  string
		trouble webaitest.Trouble
		status  engines.Status
		code    engines.Code
		shows   string
		prompts int
	}{
		{webaitest.ChatGPT, webaitest.LoginPage, engines.NeedsHuman, engines.CodeLoginRequired, "browser-gateway login http", 0},
		{webaitest.Grok, webaitest.LoginPage, engines.NeedsHuman, engines.CodeLoginRequired, "not signed in", 0},
		{webaitest.Gemini, webaitest.Guest, engines.NeedsHuman, engines.CodeLoginRequired, "not signed in", 0},
		{webaitest.ChatGPT, webaitest.Challenge, engines.NeedsHuman, engines.CodeChallenge, "browser-gateway login http", 0},
		{webaitest.Gemini, webaitest.LimitBanner, engines.Failed, engines.CodeRateLimited, "4:10 PM", 0},
		{webaitest.ChatGPT, webaitest.LimitOnSend, engines.Failed, engines.CodeRateLimited, "4:10 PM", 0},
		{webaitest.Grok, webaitest.LimitInAnswer, engines.Failed, engines.CodeRateLimited, "Message limit reached", 1},
		{webaitest.Grok, webaitest.BreaksOff, engines.Failed, engines.CodeServerError, "Something went wrong", 1},
		{webaitest.Gemini, webaitest.DeadButton, engines.Failed, webai.CodeNotCommitted, "was not sent", 0},
	} {
		d.run(c.vendor+" "+string(c.trouble), func(d desk) {
			site := d.open(c.vendor, webaitest.Options{Trouble: c.trouble}, hasty)
			d.ask(site, nil).Ends(c.status, c.code).Shows(c.shows)
			wantPrompts(d.t, site, c.prompts)
			d.call(gt.Args{"command": "sessions"}).Hides(`"sent"`, `"sending"`) // which would keep the prompt from being tried again
		})
	}
}

func TestABreakingChangeIsDriftUntilAVendorFileMendsIt(t *testing.T) {
	d := sit(t)
	site := d.open(webaitest.Gemini, webaitest.Options{Variant: webaitest.NoComposer}, hasty)
	d.ask(site, nil).Ends(engines.Failed, engines.CodeAdapterDrift).Shows("no composer", "rich-textarea .ql-editor", `div[contenteditable="true"]`, "gemini.yaml")
	wantPrompts(t, site, 0)

	site = d.open(webaitest.ChatGPT, webaitest.Options{Variant: webaitest.NoAnswers}, "patience_ms: 3000")
	d.ask(site, nil).Ends(engines.Failed, engines.CodeAdapterDrift).Shows("earlier conversation", "nothing was sent")
	wantPrompts(t, site, 0)

	site = d.open(webaitest.Grok, webaitest.Options{Variant: webaitest.NoAnswers, NoHistory: true}, hasty)
	session := d.ask(site, nil).Ends(engines.Failed, engines.CodeAdapterDrift).Shows("no answer", `[data-testid="assistant-message"]`).Session
	site.Install(d.home, "selectors:", `  answer: ["main > div:first-child > :nth-child(even)"]`)
	wantAnswer(t, d.call(gt.Args{"session": session}), "This is answer 1.")
	wantPrompts(t, site, 1)
}

func TestDoctorAndStatusLookAtTheLivePage(t *testing.T) {
	d := sit(t)
	site := d.open(webaitest.ChatGPT, webaitest.Options{}, "selectors: {busy: ['div[[']}")
	d.call(gt.Args{"command": "status", "session": "chatgpt"}).Succeeds().Shows(`"state":"ready"`)
	d.call(gt.Args{"command": "doctor", "provider": "chatgpt"}).Succeeds().
		Shows(`"selector":"#prompt-textarea","matches":1,"shown":1`, `"selector":".markdown","matches":0`, `"selector":"div[[","matches":0,"shown":0,"invalid":true`)

	site.Set(webaitest.Options{Variant: webaitest.NoComposer})
	site.Install(d.home, hasty)
	d.call(gt.Args{"command": "doctor", "provider": "chatgpt"}).Ends(engines.Failed, engines.CodeAdapterDrift).Shows(`"selector":"#prompt-textarea","matches":0`)
	wantPrompts(t, site, 0)
}

func TestTheGateIsClosedByDefault(t *testing.T) {
	t.Parallel()
	site := webaitest.Start(t, webaitest.ChatGPT, webaitest.Options{})
	vars := site.Vars()
	delete(vars, "ALLOW_SESSION_AUTH")
	g := gt.Start(t, vars)
	for _, args := range []gt.Args{{"provider": "chatgpt", "prompt": "Hello"}, {"engine": "webai", "command": "sessions"}, {"provider": "chatgpt", "command": "doctor"}} {
		g.Call("browser", args).Ends(engines.Blocked, engines.CodeGateClosed).Shows("BROWSER_GATEWAY_ALLOW_SESSION_AUTH")
	}
	if site.Visits() != 0 {
		t.Error("the site was visited")
	}
}

func TestBadRequestsSayWhatIsWrong(t *testing.T) {
	d := sit(t)
	site := d.open(webaitest.ChatGPT, webaitest.Options{})
	for want, args := range map[string]gt.Args{
		`did you mean "chatgpt"`:  {"provider": "chatgtp"},
		`did you mean "doctor"`:   {"command": "docter"},
		"query needs prompt":      {"prompt": " \n"},
		"does not support prompt": {"command": "doctor"},
		"configured secret":       {"prompt": "The password is " + configuredSecret},
		"how files travel":        {"features": "upload"},
		"session":                 {"session": "../up"},
	} {
		d.ask(site, args).Ends(engines.Failed, engines.CodeInvalidRequest).Shows(want).Hides(configuredSecret)
	}
	d.Call("browser", gt.Args{"provider": "chatgpt", "prompt": "Hello", "claims": "It is so."}).Ends(engines.Failed, engines.CodeInvalidRequest).Shows("use audit")
	if site.Visits() != 0 {
		t.Error("the site was visited")
	}
}

func TestAFaultyVendorFileGivesItsLine(t *testing.T) {
	d := sit(t)
	for line, want := range map[string]string{
		"selectors: {composr: x}":   `grok.yaml:4: unknown key "composr"; did you mean "composer"?`,
		"selectors: {send: []}":     "grok.yaml:4: selectors needs",
		"capabilities: [image]":     `grok.yaml:4: the capability "image" needs a label`,
		"capabilities: [telepathy]": "another name",
		"patience_ms: -1":           "grok.yaml:4: patience_ms must be",
	} {
		d.ask(d.open(webaitest.Grok, webaitest.Options{}, line), nil).Ends(engines.Failed, engines.CodeAdapterBroken).Shows(want)
	}
	d.call(gt.Args{"command": "capabilities"}).Succeeds().Warns(engines.CodeAdapterBroken).Shows("gemini")
}

func TestAVendorFileAddsAProvider(t *testing.T) {
	d := sit(t)
	site := webaitest.Start(t, webaitest.Gemini, webaitest.Options{})
	writeFiles(t, d.home, map[string]string{"webai/own.yaml": "url: " + site.URL + `
quiet_ms: 100
selectors: {composer: .ql-editor, send: text=Send message, answer: model-response > message-content, finished: .complete}
placeholders: Just a sec`})
	r := d.call(gt.Args{"provider": "own", "prompt": "Hello"})
	wantAnswer(t, r, "This is answer 1.")
	d.call(gt.Args{"session": r.Session, "prompt": "More"}).Ends(engines.Blocked, engines.CodeCapabilityUnsupported).Shows("follow_up")
}
