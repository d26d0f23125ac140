package conformance

import (
	"regexp"
	"strings"
	"testing"

	"browser-gateway/engines"
	"browser-gateway/gateway"
	gt "browser-gateway/gateway/gatewaytest"
)

// reads requires the whole content, with "[e]" for each ref.
func (s *suite) reads(result gt.Result, lines ...string) {
	s.Helper()
	got := regexp.MustCompile(`\[e\d+\]`).ReplaceAllString(result.Content, "[e]")
	if want := strings.Join(lines, "\n"); got != want {
		s.Errorf("the content is:\n%s\nwant:\n%s", got, want)
	}
}

func TestASnapshotShowsWhatAPersonSees(t *testing.T) {
	t.Parallel()
	onEachWarmDriver(t, nil, func(s *suite) {
		s.run("text and controls", snapshotIsTerse)
		s.run("hidden text", snapshotLeavesOutHiddenText)
		s.run("frames", snapshotEntersFrames)
		s.run("shadow roots", snapshotEntersShadowRoots)
		s.run("budget", snapshotObeysItsBudget)
		s.run("start first", snapshotGivesItsStartFirst)
		s.run("find and selector", snapshotNarrows)
		s.run("changes", stepsShowOnlyChanges)
		s.run("views and claims", viewsAndClaimsSeeTheLivePage)
	})
}

func snapshotIsTerse(s *suite) {
	s.reads(s.open("/seeing/controls.html").opened,
		`# Booking`,
		`Read the`,
		`link "terms" [e]`,
		`first.`,
		`* Quiet`,
		`* Bright`,
		`Room | Seats | Note`,
		`Attic | | Low beams`,
		`textbox "Name" [e] = "Ada" required`,
		`combobox "Room" [e] = "Attic" (or Hall)`,
		`checkbox "Remind me" [e] checked`,
		`button "Book" [e] disabled`,
		`button "Close" [e]`,
		`button "" [e] (trash)`,
		`link "Map" [e]`,
		`link "" [e] (to /map#top)`,
		`clickable "More rooms" [e]`,
		`button "Rules" [e] collapsed`,
		`if late:`,
		`    knock()`,
		`button "Pay" (e1)`)
}

func snapshotLeavesOutHiddenText(s *suite) {
	page := s.open("/seeing/hidden.html")
	shown := []string{"In plain sight", "Shown again", "White on blue", "Escapes the clip", "Far along", "Scrolled past"}
	page.opened.Shows(shown...).Shows("password = ****").Hides("unseen-")
	page.with(gt.Args{"view": "full"}).Shows(shown...).Hides("unseen-")
	page.with(gt.Args{"view": "html"}).Hides("unseen-password", "unseen-card", "unseen-token")
	page.with(gt.Args{"steps": "click Reveal", "view": "snapshot"}).Shows("****").Hides("unseen-")
	page.do("click Remove").Ends(engines.Failed, "target_ambiguous").Shows(`in "Ada`, `in "Bo`).Hides("unseen-")
}

func snapshotEntersFrames(s *suite) {
	page := s.open("/seeing/frames.html")
	page.opened.Shows("Before the frames\nframe \"Near\":\nThe near bell", "The far bell", "Written inline", "The deep bell").
		Shows("(end of frame)\nAfter the frames").Hides("unseen")
	page.do("click "+page.ref(`button "Ring far"`), "click Ring deep").Succeeds().
		Shows("+ The far bell rang.", "+ The deep bell rang.").Hides("near bell")
	page.do("click Same").Ends(engines.Failed, "target_ambiguous").Shows("3 elements")
	page.with(gt.Args{"view": "full"}).Shows("The far bell rang.", "The near bell is silent.").Hides("unseen")
	page.with(gt.Args{"selector": "#far"}).Shows("The far bell rang.").Hides("near bell")
}

func snapshotEntersShadowRoots(s *suite) {
	page := s.open("/seeing/shadow.html")
	page.opened.Shows("Inside open Slotted words", "Inside closed").Hides("unseen-")
	for _, name := range []string{"Scripted open", "Scripted closed", "Declared open", "Declared closed"} {
		page.do("click " + page.ref(`button "`+name+`"`)).Succeeds().Shows("+ Pressed " + strings.ToLower(name))
	}
	page.with(gt.Args{"view": "full"}).Shows("Inside open", "Inside closed").Hides("unseen-")
}

func snapshotObeysItsBudget(s *suite) {
	page := s.open("/seeing/long.html")
	whole := page.with(gt.Args{"max_chars": 50000}).Succeeds().Shows("Small print")
	var parts []string
	for args := (gt.Args{"max_chars": 3000}); args != nil; {
		part := page.with(args).Succeeds()
		if len(part.Content) > 3000 {
			s.Fatalf("a part has %d characters", len(part.Content))
		}
		parts, args = append(parts, strings.TrimSpace(part.Content)), nil
		if part.Truncated != nil && part.Truncated.Cursor != "" {
			args = gt.Args{"max_chars": 3000, "cursor": part.Truncated.Cursor}
		}
	}
	if len(parts) < 3 || strings.Join(parts, "\n") != whole.Content {
		s.Errorf("%d parts do not add up to the whole, line for line:\n%s", len(parts), strings.Join(parts, "\n--\n"))
	}
}

func snapshotGivesItsStartFirst(s *suite) {
	call := func(args gt.Args) gt.Result {
		args["session"] = "start"
		return s.gateway.CallWith(s.Context(), gateway.Call{Tool: "browser_" + s.driver, StartFirst: true}, args).Succeeds()
	}
	for _, name := range []string{"controls", "frames", "rows", "shadow", "long"} {
		whole := call(gt.Args{"url": s.site.URL + "/seeing/" + name + ".html", "max_chars": 50000}).Content
		wentAhead := false
		for chars := 1; chars < min(len(whole)/4, 80); chars += 3 { // so that it pauses at every kind of place
			first := call(gt.Args{"max_chars": chars})
			wentAhead = wentAhead || first.Truncated.AtLeast
			if got := first.Content + call(gt.Args{"cursor": first.Truncated.Cursor, "max_chars": 50000}).Content; got != whole {
				s.Fatalf("%s, cut at %d, is:\n%s\nwant:\n%s", name, chars, got, whole)
			}
		}
		if !wentAhead {
			s.Errorf("%s always came whole", name)
		}
	}
	if cut := call(gt.Args{"max_chars": 100, "format": "json"}).Truncated; cut.AtLeast {
		s.Errorf("JSON has no true total: %+v", cut)
	}
	first := call(gt.Args{"max_chars": 100})
	s.manage("close", "start").Succeeds()
	call(gt.Args{"cursor": first.Truncated.Cursor, "max_chars": 50000}).Shows("Small print")
}

func snapshotNarrows(s *suite) {
	page := s.open("/seeing/long.html")
	// The button above the match is another row's, and would be taken for this one's.
	s.reads(page.with(gt.Args{"find": "sextant"}), "Brass sextant number 150", `button "Order" [e]`)
	s.reads(page.with(gt.Args{"selector": "footer"}), "Small print", `button "Contact" [e]`)
	page.with(gt.Args{"selector": "aside"}).Ends(engines.Empty, "silent_zero")
	page.with(gt.Args{"find": "zeppelin"}).Ends(engines.Empty, "silent_zero")
	page.with(gt.Args{"selector": "p["}).Ends(engines.Failed, "invalid_request")
}

func stepsShowOnlyChanges(s *suite) {
	page := s.open("/seeing/renamed.html")
	s.reads(page.do("click Delete"), "- Nothing yet", "+ Deleted Ada.")
	s.reads(page.do("click Play"), `+ button "Pause" [e]`)
	s.reads(page.do("click Dismiss"), `- button "Dismiss" [e]`)
	s.reads(page.do("click Redraw"), `+ button "Redraw" [e]`)
	page.do("navigate "+s.site.URL+"/seeing/live.html").Shows("# Ferry times").Hides("+ ", "Deleted")
}

func viewsAndClaimsSeeTheLivePage(s *suite) {
	page := s.open("/seeing/live.html")
	result := page.with(gt.Args{
		"steps":  []string{"click Plan", "fill Note with The captain is called Nemo."},
		"claims": []string{"The ferry leaves at 9:40 from the north pier.", "The ferry is free for cyclists.", "The captain is called Nemo."},
	}).Succeeds()
	for i, want := range []bool{true, false, false} {
		if got := result.ClaimOutcomes[i]; (got.Verdict == "evidence-supported") != want {
			s.Errorf("%q is %s", got.Statement, got.Verdict)
		}
	}
	page.with(gt.Args{"view": "read"}).Shows("The ferry leaves at 9:40").Hides("No crossing", "cyclists")
	page.with(gt.Args{"view": "links"}).Shows(s.site.URL + "/pier")
	page.with(gt.Args{"view": "outline"}).Shows("Ferry times")
	page.with(gt.Args{"view": "html"}).Shows(`<a href="/pier">`)
}
