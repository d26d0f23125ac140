package browser

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"browser-gateway/engines"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/engines/browser/step"
	"browser-gateway/evidence/page"
)

// Step is one thing to do.
type Step = step.Step

// run is one call's work in a session that it holds.
type run struct {
	*Sessions
	session *session
	tab     *tab
	args    arguments
	sink    engines.Sink
	work    func(*run, context.Context) error
	lease   LeaseMode // zero unless another engine does the work

	startChars  int      // as in engines.Request
	announces   bool     // the session's handle will be of use after this call
	notShared   string   // why its live page was closed for this call
	goesOffline bool     // once its stored page is open again
	afterReply  []func() // work that the caller need not wait for, though the session's next call must
	savedRefs   map[string]string
	taken       int      // steps begun
	mocked      bool     // a mock step has run
	acted       bool     // a step has been meant to change the page
	opened      bool     // the caller has not seen the page that the steps began on
	reports     []string // what observing steps found

	verbatim   bool   // text has no placeholders
	attachment []byte // what an upload gives, in place of a file's bytes

	aimedAt   []int // the refs of the last action's targets, where the focus may be without that being news
	forbidden []step.Rule
	aimed     *aim              // by the present step
	sighted   *engines.Sighting // by the present step
	used      []string          // the controls that the present step has been let use
}

func (r *run) run(ctx context.Context) error {
	if r.session.Profile != "" {
		r.sink.Note(engines.SignedIn{})
	}
	err := r.begin(ctx)
	if err == nil {
		err = r.work(r, ctx)
	}
	if r.tab == nil {
		return crashAware(err)
	}
	if refused := r.vet(ctx, r.tab); refused != nil {
		return refused
	}
	r.session.window.reportBlocked(r.sink)
	r.warnOfInterception()
	if !r.shows() {
		return r.explained(err)
	}
	if ctx.Err() == nil {
		err = r.conclude(ctx, err)
	} else if r.reports != nil {
		r.sink.Page(&page.Page{URL: r.tab.now().url, Live: true, Report: blocksOf(r.reports)})
	}
	r.tab.reportFaults(r.sink)
	return r.explained(err)
}

// shows reports whether the page is the call's answer.
func (r *run) shows() bool { return r.lease == 0 || r.lease == Shown }

// mayGoOn reports whether a step may yet follow.
func (r *run) mayGoOn() bool { return r.lease != 0 || r.taken < len(r.args.Steps) }

// explained puts words to an interruption.
func (r *run) explained(err error) error {
	if !errors.Is(err, errInterrupted) {
		return crashAware(err)
	}
	if at := r.tab.now(); at.dialog != nil {
		return dialogOpen(at.dialog)
	} else if at.gone != "" {
		return at.lost()
	}
	return engines.Errorf(engines.CodeEngineFailed, "the page was replaced in the middle of the step").WithHint("look at it with view=snapshot")
}

// begin gets the session a tab, with the call's url open in it.
func (r *run) begin(ctx context.Context) error {
	address, err := r.revive(ctx)
	if r.announces && r.tab != nil {
		r.sink.Note(engines.Session(r.session.name))
	}
	if err != nil || address == "" {
		return err
	}
	if open := r.tab.now().dialog; open != nil {
		if _, err := r.answer(ctx, Step{Value: "dismiss"}); err != nil {
			return err
		}
		r.sink.Note(engines.Errorf(engines.CodeDialogOpen, "a dialog was dismissed, so that the url could be opened").Quoting(open.String()).Warning())
	}
	r.opened = true
	began := time.Now()
	o, err := r.navigate(ctx, Step{Value: address})
	r.tab.seen = nil
	if o.effect == downloaded {
		r.report("downloaded " + o.detail)
	}
	if err == nil {
		r.journalOpening(address, began)
		r.restoreRefs(ctx)
	}
	if err == nil && r.goesOffline {
		_, err = r.emulate(ctx, Step{Value: driver.Offline})
	}
	return err
}

func (r *run) steps(ctx context.Context) error {
	var last Taken
	for i, s := range r.args.Steps {
		r.sink.Note(engines.Progress("step " + strconv.Itoa(i+1) + ": " + s.Do))
		taken, err := r.take(ctx, s)
		r.sink.Note(taken.Step)
		if err != nil {
			return inStep(i+1, err)
		}
		_, isPause := s.Duration()
		if s.Acts() {
			last = taken
		} else if taken.Effect != none || s.Has(step.Waits) && !isPause && !taken.Satisfied {
			last = Taken{} // what was waited for came after all
		}
	}
	if last.Effect == none && !last.Satisfied {
		return engines.Errorf(engines.CodeNoEffect, "the last action changed nothing").
			WithHint("do not count it as done; check the target, or wait if the page is slow")
	}
	return nil
}

// inStep says in an error which step it was.
func inStep(number int, err error) error {
	known := engines.AsError(err)
	known.Message = fmt.Sprintf("step %d: %s", number, known.Message)
	return known
}

// handler carries out a verb. One that is not listed is a pointer's, and so passes the guards in clickOn.
func (r *run) handler(do string) func(context.Context, Step) (outcome, error) {
	handlers := map[string]func(context.Context, Step) (outcome, error){
		"check": r.toggle, "uncheck": r.toggle, "expand": r.toggle, "submit": r.submit, "paginate": r.paginate,
		"back": r.history, "forward": r.history, "reload": r.history, "navigate": r.navigate,
		"fill": r.fill, "type": r.typeText, "press": r.press, "select": r.choose, "upload": r.upload,
		"drag": r.drag, "scroll": r.scroll, "select_text": r.selectText,
		"eval": r.eval, "wait": r.wait, "wait_gone": r.waitGone, "dialog": r.answer, "emulate": r.emulate, "tab": r.tabs,
		"screenshot": r.screenshot, "pdf": r.pdf, "console": r.console, "network": r.network,
		"expect": r.expect, "inspect": r.inspect, "clipboard": r.clipboard, "mock": r.mock,
	}
	if handler := handlers[do]; handler != nil {
		return handler
	}
	return r.pointer
}

func (r *run) step(ctx context.Context, s Step) (outcome, error) {
	if err := r.vet(ctx, r.tab); err != nil && !s.Has(step.ManagesTabs) {
		return outcome{}, err
	}
	if !s.Has(step.SkipsPage) {
		// The baseline for what changed is the page as the caller last saw it, or else as it is now.
		err := r.tab.retryAcrossNavigation(ctx, r.sink, func() (err error) {
			if r.tab.seen == nil && r.showsChanges() && r.taken == 1 && !s.Has(step.Navigates) {
				if r.tab.seen, err = r.tab.snapshot(ctx, snapshotRequest{}); err == nil {
					r.journalSnapshot(r.tab.seen)
				}
			} else if !r.tab.responsive() {
				err = errInterrupted
			}
			return err
		})
		if err != nil {
			return outcome{}, err
		}
	}
	o, err := r.handler(s.Do)(ctx, s)
	if err != nil && ctx.Err() == nil && r.tab.responsive() {
		_ = r.tab.abandon(ctx, r.session.actedIn)
	}
	return o, err
}
