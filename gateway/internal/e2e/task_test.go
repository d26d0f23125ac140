package e2e

import (
	"net/http"
	"strings"
	"testing"

	"browser-gateway/engines"
	gt "browser-gateway/gateway/gatewaytest"
)

func TestContracts(t *testing.T) {
	gt.SkipIfShort(t)
	t.Parallel()
	site := gt.Serve(t, gt.Routes{
		"/": http.FileServer(http.Dir(root + "/testdata/sites")).ServeHTTP,
		"POST /notes": func(w http.ResponseWriter, r *http.Request) {
			if r.FormValue("mode") == "broken" {
				w.WriteHeader(http.StatusInternalServerError)
			}
		},
	})
	g := gt.Start(t, nil)
	// run does a task, and requires the server to have got so many notes.
	run := func(name, mode string, posts int, args gt.Args, assert func(gt.Result)) {
		t.Run(name, func(t *testing.T) {
			sent := func() int { return strings.Count(strings.Join(site.Requests(), " "), "/notes?") }
			before := sent()
			args["url"], args["session"] = site.URL+"/notes.html?mode="+mode, "notes"
			result := g.For(t).Call("browser", args)
			if assert(result); sent()-before != posts {
				t.Errorf("the server got %d notes, want %d:\n%s", sent()-before, posts, result.Text())
			}
		})
	}
	const send = "fill Title with Milk, click Send note, then expect Saved"

	run("every kind of check", "", 1, gt.Args{
		"steps": []string{"fill Title with Milk", "check Pinned", "select Blue in Colour", "click Send note", "click Export"},
		"expect": []string{
			`text "Milk" in css=ul`, "no text Error", "url /notes.html", "title Notes", "visible css=li", "absent Undo", "value Title is Milk", "value Colour is b",
			"checked Pinned", "count css=li is 1", "request POST /notes 200", "download *.csv", "no errors", "claim Saved",
		},
	}, func(r gt.Result) {
		r.Succeeds().Warns(engines.CodeAlreadyTrue).Shows("task via task", "check 2, 3, 4, 6 held before")
	})
	run("typed text is not shown text", "", 0, gt.Args{"goal": "fill Title with Saved, click Dead, expect Saved", "max_retries": 0}, func(r gt.Result) {
		r.Ends(engines.Failed, engines.CodeClickNoEffect).Shows("check 1 FAILED")
	})
	run("a refused form", "", 0, gt.Args{"goal": "click Send note and expect Saved"}, func(r gt.Result) { r.Ends(engines.Failed, engines.CodeValidation) })
	run("success shown over a 500", "broken", 1, gt.Args{"goal": send}, func(r gt.Result) { r.Ends(engines.Failed, engines.CodeServerError) })
	run("a toast that goes", "toast", 1, gt.Args{"goal": send}, func(r gt.Result) { r.Succeeds() })
	run("a success that is taken back", "undone", 1, gt.Args{"goal": send, "timeout_ms": 5000}, func(r gt.Result) {
		r.Ends(engines.Failed, engines.CodeWrongEndState)
	})
	run("a cover is dismissed", "covered", 1, gt.Args{"goal": send + ", expect title Notes"}, func(r gt.Result) { r.Succeeds().Shows("attempt 1 target_covered; retried") })
	run("recover does not send twice", "broken", 1, gt.Args{"goal": send, "recover": "press Enter in Title"}, func(r gt.Result) {
		r.Ends(engines.Failed, engines.CodeServerError).Shows("not_repeated")
	})

	for rule, steps := range map[string][]string{
		"Send":             {"click css=#send span", "click point=60,320", "press Enter in Title", "type \"\n\" into Title", "submit Title", "press Space in Send note"},
		"css=#send":        {"click Send note"},
		"submit":           {"click Send note"},
		`click "send"`:     {"press Enter"},
		"fill Title":       {"press x"},
		"navigate /notes?": {"navigate /notes?x"},
		"Navigate /NOTES":  {"click Send note"},
		"Press Enter":      {"press Enter"},
		"Fill Title":       {"type x"},
	} {
		for _, step := range steps {
			args := gt.Args{"steps": []string{"fill Title with Milk", step}, "forbid": rule, "expect": "Saved"}
			run(rule+" stops "+step, "", 0, args, func(r gt.Result) { r.Ends(engines.Blocked, engines.CodeUnsafeActionBlocked) })
		}
	}
	run("other controls stay free", "", 1, gt.Args{"goal": send, "forbid": []string{"Export", "Sen", "upload", "Check note"}}, func(r gt.Result) { r.Succeeds() })
	run("a rule that cannot be read", "", 0, gt.Args{"goal": send, "forbid": "css=a[["}, func(r gt.Result) {
		r.Ends(engines.Failed, engines.CodeInvalidRequest).Shows("not a valid selector")
	})
}

func TestABadContractStartsNoBrowser(t *testing.T) {
	t.Parallel()
	g := gt.Start(t, gt.Vars{"CHROME": "/no/such/browser"})
	for want, args := range map[string]gt.Args{
		"at least one check":      {"steps": "click Save"},
		"fill TARGET with TEXT":   {"goal": "buy me some shoes, then expect Thanks"},
		`did you mean "visible"`:  {"expect": gt.Args{"kind": "visibel"}},
		"entry 1 of expect":       {"expect": gt.Args{"kind": "count", "target": "css=li"}},
		"cannot be used together": {"goal": "click A then expect B", "steps": "click A"},
	} {
		args["url"] = "http://localhost/"
		g.Call("browser_task", args).Ends(engines.Failed, engines.CodeInvalidRequest).Shows(want)
	}
}
