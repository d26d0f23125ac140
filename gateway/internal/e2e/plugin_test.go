package e2e

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"browser-gateway/engines"
	gt "browser-gateway/gateway/gatewaytest"
)

func says(text string) object { return object{"content": []object{{"type": "text", "text": text}}} }

func TestTheExamplePlugin(t *testing.T) {
	gt.SkipIfShort(t)
	t.Parallel()
	site := gt.Serve(t, gt.Routes{"/": gt.Reply(200, "text/csv", "")})
	g := gt.Start(t, gt.Vars{"ENGINES_DIR": root + "/docs/example-plugin"})
	g.Call("browser", gt.Args{"engine": "headers"}).Succeeds().Shows("headers(url: string): The status")
	g.Call("browser", gt.Args{"engine": "headers", "command": "headers", "args": site.URL}).Succeeds().Shows("content-type: text/csv")
	g.Call("browser", gt.Args{"engine": "haeders"}).Ends(engines.Failed, engines.CodeInvalidRequest).Shows(`did you mean "headers"`)
}

func TestStartsOnNeedStaysWarmAndEndsWithTheGateway(t *testing.T) {
	t.Parallel()
	definition := standInPlugin("env")
	r := startPlugin(t, gt.Vars{"ALLOW_RISKY_ACTIONS": "1"}, definition)
	r.run("hang", nil).Ends(engines.Blocked, engines.CodeCapabilityUnsupported)
	if len(r.logged("pids")) > 0 {
		t.Error("it started before it was needed")
	}
	if first, second := r.run("pid", nil).Succeeds(), r.run("pid", nil).Succeeds(); first.Content != second.Content {
		t.Errorf("two processes answered: %s and %s", first.Content, second.Content)
	}
	definition["env"] = object{"FLAVOUR": "plum", "LANG": "own"}
	r.write("p.json", asJSON(definition))
	r.run("env", nil).Succeeds().Shows("FLAVOUR=plum", "LANG=own", "PATH=").Hides("BROWSER_GATEWAY")
	r.Close()
	r.wantNoProcess()
}

func TestGatesAndListing(t *testing.T) {
	t.Parallel()
	definition := standInPlugin()
	definition["tools"] = object{"typed": "custom_script", "echo": "private_hosts", "pid": "risky_actions", "gone": ""}
	r := startPlugin(t, gt.Vars{"ALLOW_RISKY_ACTIONS": "1"}, definition)
	r.run("typed", nil).Ends(engines.Blocked, engines.CodeGateClosed).Shows("ALLOW_CUSTOM_SCRIPT=1")
	r.run("echo", nil).Ends(engines.Blocked, engines.CodeGateClosed).Shows("is no permission")
	r.run("gone", nil).Ends(engines.Blocked, engines.CodeCapabilityUnsupported)
	r.run("pid", nil).Succeeds()
	r.Call("browser", gt.Args{"engine": "p"}).Succeeds().Hides("hang").Shows("pid() [gate risky_actions: open]", "gone: the server does not offer it",
		"typed(word: string, count: integer, exact?: boolean|null, sizes?: array) [gate custom_script: closed]")
}

func TestArgumentsTakeTheSchemasTypes(t *testing.T) {
	t.Parallel()
	r := startPlugin(t, nil, standInPlugin("typed"))
	r.run("typed", []string{"7", "3", "exact=true", "sizes=1.5"}).Succeeds().Shows(`{"count":3,"exact":true,"sizes":[1.5],"word":"7"}`)
	r.run("typed", object{"word": 7, "count": "3", "sizes": "[1,2]"}).Succeeds().Shows(`{"count":3,"sizes":[1,2],"word":"7"}`)
	for want, operands := range map[string][]string{"wrong type": {"a", "1.5"}, `"count"; the tool takes`: {"a"}, "cuont": {"a", "cuont=1"}} {
		r.run("typed", operands).Ends(engines.Failed, engines.CodeInvalidRequest).Shows(want)
	}
}

func TestURLsInArgumentsAreChecked(t *testing.T) {
	t.Parallel()
	allowed, other := gt.Serve(t, nil), gt.Serve(t, nil)
	r := startPlugin(t, gt.Vars{"ALLOW_PRIVATE_HOSTS": allowed.Host()}, standInPlugin("echo"))
	for _, operands := range []object{
		{"url": other.URL}, {"url": other.Host()}, {"url": "//" + other.Host()}, {"to": other.Host() + "/a"},
		{"to": " HT\tTP:\\\\" + other.Host()}, {"to": "ws://" + other.Host()}, {other.URL: 1},
		{"steps": []object{{"go": []string{allowed.URL, other.URL}}}}, {"goal": "open " + other.URL + ", then read it"},
	} {
		r.run("echo", operands).Ends(engines.Blocked, engines.CodeEgressDenied)
	}
	for _, address := range []string{"data:text/html,hi", "javascript:void(0)", "file://" + r.write("note.txt", "hi")} {
		r.run("echo", object{"to": address}).Ends(engines.Blocked, engines.CodeGateClosed)
	}
	r.run("echo", object{"url": "view-source:" + allowed.URL}).Ends(engines.Failed, engines.CodeInvalidURL)
	if calls := r.logged("calls"); len(calls) > 0 {
		t.Errorf("the plugin was called: %v", calls)
	}
	r.run("echo", object{"url": allowed.URL, "baseUrl": "/a", "text": []string{"JavaScript: a guide", "data: 5, 6", "see " + allowed.URL + "."}}).Succeeds()
}

func TestRepliesPassTheEvidenceStage(t *testing.T) {
	t.Parallel()
	r := startPlugin(t, gt.Vars{"SECRET_KEY": "hunter2hunter2", "SECRET_KEY_HOSTS": "localhost"}, standInPlugin("result", "latin1", "refuse", "link"))
	if got := r.run("result", says(`{"posts":[1,2,3,4]}`), gt.Args{"limit": 2}).Succeeds(); len(got.Items) != 2 || got.Truncated.TotalItems != 4 {
		t.Errorf("want 2 of 4 items, got %s", got.Text())
	}
	for _, nothing := range []object{says(`{"posts":[]}`), says(" "), {"content": []any{}}} {
		r.run("result", nothing).Ends(engines.Empty, engines.CodeSilentZero)
	}
	r.run("result", object{"structuredContent": object{"colour": "teal"}}).Succeeds().Shows("teal")
	r.run("result", says("the key is hunter2hunter2")).Succeeds().Hides("hunter2")
	failure := says("no luck with hunter2hunter2")
	failure["isError"] = true
	r.run("result", failure).Ends(engines.Failed, engines.CodeEngineFailed).Shows("no luck").Hides("hunter2")
	r.run("refuse", nil).Ends(engines.Failed, engines.CodeEngineFailed).Shows("not today")
	r.run("latin1", nil).Succeeds().Shows("caf\uFFFD au lait")
	r.run("link", object{"path": "page.yml", "contents": "a heading"}).Succeeds().Shows("a heading")
	r.run("link", object{"path": r.write("outside.txt", "not its own")}).Succeeds().Hides("not its own")

	var wide bytes.Buffer
	png.Encode(&wide, image.NewGray(image.Rect(0, 0, 4000, 10)))
	got := r.run("result", object{"content": []object{{"type": "image", "mimeType": "image/png", "data": wide.Bytes()}}}).Succeeds()
	if size, err := png.DecodeConfig(bytes.NewReader(got.Files[0].Image.Data)); err != nil || size.Width != 2000 {
		t.Errorf("the image is %d wide: %v", size.Width, err)
	}
	if pids := r.logged("pids"); len(pids) != 1 {
		t.Errorf("it was restarted: %v", pids)
	}
}

func TestMisbehaviourCostsOneCall(t *testing.T) {
	t.Parallel()
	for tool, code := range map[string]engines.Code{
		"hang": engines.CodeTimeout, "stubborn": engines.CodeTimeout, "stderr": engines.CodeTimeout,
		"crash": engines.CodeEngineCrashed, "orphan": engines.CodeEngineCrashed, "half": engines.CodeEngineCrashed, "broken": engines.CodeEngineCrashed,
		"endless": engines.CodeTooLarge, "noise": engines.CodeTooLarge, "pings": engines.CodeTooLarge, "crumbs": engines.CodeTooLarge,
	} {
		t.Run(tool, func(t *testing.T) {
			t.Parallel()
			r := startPlugin(t, nil, standInPlugin(tool))
			r.run("pid", nil).Succeeds()
			if code == engines.CodeTimeout {
				r.run(tool, nil, gt.Args{"timeout_ms": 700}).Ends(engines.TimedOut, code)
			} else {
				r.run(tool, nil, gt.Args{"timeout_ms": 120_000}).Ends(engines.Failed, code)
			}
			r.wantNoProcess()
			r.run("pid", nil).Succeeds()
			if calls := r.logged("calls"); !slices.Equal(calls, []string{"pid", tool, "pid"}) {
				t.Errorf("the server was sent %v", calls)
			}
		})
	}
}

func TestAServerThatNeverAnswersIsStopped(t *testing.T) {
	t.Parallel()
	definition := standInPlugin()
	definition["env"] = object{"MUTE": "1"}
	r := startPlugin(t, nil, definition)
	r.run("pid", nil, gt.Args{"timeout_ms": 2000}).Ends(engines.TimedOut, engines.CodeTimeout)
	r.wantNoProcess()
}

func TestRestartsBackOff(t *testing.T) {
	t.Parallel()
	r := startPlugin(t, nil, standInPlugin("crash"))
	for range 5 {
		r.run("crash", nil).Ends(engines.Failed, engines.CodeEngineCrashed).Shows("out of cheese", "exit code 3")
	}
	r.run("pid", nil, gt.Args{"timeout_ms": 200}).Ends(engines.Failed, engines.CodeEngineUnavailable).Shows("call again in")
	r.run("pid", nil).Succeeds()
}

func TestAPluginsFiles(t *testing.T) {
	t.Parallel()
	r := startPlugin(t, nil, standInPlugin())
	for text, want := range map[string]string{
		"":                                   ":1: this is not JSON",
		"{\r\n\"command\": \"node\",\r\n}":   ":3: this is not JSON",
		"\n{\n\"comand\": \"node\"}":         `:3: there is no field "comand"; did you mean "command"`,
		"{\"new\": 1,\n\"version\": 2}":      ":2: version is 2",
		"{\"args\": [\n\"a\",\n5]}":          ":3: each of args must be a string",
		"{\"tools\": {\n\"a\": null}}":       ":2: a tool's gate",
		`{"tools": {"a": "x", "a": ""}}`:     `:1: "a" is given twice`,
		`{"command": "node"}`:                ":1: tools is missing",
		"[]":                                 ":1: the file must be an object",
		strings.Repeat(" ", 1<<20+1) + "{ }": ": it must be a regular file of at most",
	} {
		r.write("bad.json", text)
		r.Call("browser", gt.Args{"engine": "bad"}).Ends(engines.Failed, engines.CodeInvalidConfig).Shows("bad.json" + want)
	}
	r.write("p.json", "\uFEFF"+strings.ReplaceAll(asJSON(standInPlugin()), `,"`, ",\r\n\"")+"\r\n")
	r.run("pid", nil).Succeeds()

	r.write("missing.json", `{"command": "./absent", "tools": {"a": ""}}`)
	r.Call("browser", gt.Args{"engine": "missing"}).Ends(engines.Failed, engines.CodeEngineUnavailable)

	r.write("fetch.json", asJSON(standInPlugin()))
	site := gt.Serve(t, gt.Routes{"/": gt.Reply(200, "text/plain", "the built-in engine")})
	r.Call("browser", gt.Args{"engine": "fetch", "url": site.URL}).Succeeds().Shows("the built-in engine")
}
