package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"browser-gateway/engines"
	"browser-gateway/engines/browser/agent"
	"browser-gateway/engines/browser/driver"
)

const (
	maxFrameDepth = 5
	maxFrames     = 24              // of each frame
	frameTimeout  = 5 * time.Second // one hung advertisement must not cost the page
	maxRefRanges  = 10_000
)

// refs is which frame gave out which refs, and how the frames nest. Only the call that holds the session uses it.
type refs struct {
	ranges  []refRange
	parents map[driver.Frame]frameElement
}

type refRange struct {
	from, to int
	frame    driver.Frame
}

// frameElement is a frame as its parent's agent knows it.
type frameElement struct {
	parent driver.Frame
	number int
}

func (r *refs) gaveOut(frame driver.Frame, from, to int) {
	if last := len(r.ranges) - 1; last >= 0 && r.ranges[last].frame == frame && r.ranges[last].to == from {
		r.ranges[last].to = to
	} else if to > from {
		r.ranges = append(r.ranges[max(0, len(r.ranges)-maxRefRanges):], refRange{from, to, frame})
	}
}

func (r *refs) frameOf(ref int) (driver.Frame, bool) {
	for _, given := range slices.Backward(r.ranges) {
		if given.from <= ref && ref < given.to {
			return given.frame, true
		}
	}
	return "", false
}

// refusal is the agent's reason that a target cannot be acted on.
type refusal struct{ Problem, Detail string }

func (r *refusal) Error() string { return r.Problem + ": " + r.Detail }

// ask calls a method of a frame's agent. The result may be nil.
func (t *tab) ask(ctx context.Context, frame driver.Frame, method string, argument, result any) error {
	return t.askIn(ctx, place{frame: frame}, method, argument, result)
}

// place is a frame for as long as its document has one origin, which is the browser's word and no script's.
type place struct {
	frame  driver.Frame
	origin string
}

func (t *tab) placeOf(ctx context.Context, frame driver.Frame) (at place, err error) {
	at.frame = frame
	err = t.guarded(ctx, func(ctx context.Context) error {
		at.origin, err = t.driver.Origin(ctx, frame)
		return err
	})
	return at, err
}

// askIn is ask, but gives errInterrupted if the frame has gone on to another origin.
func (t *tab) askIn(ctx context.Context, at place, method string, argument, result any) error {
	return t.guarded(ctx, func(ctx context.Context) error {
		lookahead := 0
		if t.window.redactor.Active() {
			lookahead = clipLookahead
		}
		call := agent.Call(at.frame, method, argument, t.window.nextRef, lookahead)
		call.Origin = at.origin
		raw, err := t.driver.Eval(ctx, call)
		if thrown, ok := errors.AsType[driver.ScriptError](err); ok { // its words may be the page's
			return engines.Errorf(engines.CodeEngineFailed, "the page could not be examined").Quoting(string(thrown)).
				WithHint("reload it, or read it with browser_fetch")
		}
		if err == nil && lookahead > 0 {
			raw, err = t.redactCuts(raw)
		}
		if err != nil {
			return err
		}
		reply := struct {
			Value         any
			Refusal       *refusal
			Copied        *copied
			From, NextRef int
		}{Value: result}
		if err := json.Unmarshal(raw, &reply); err != nil {
			return err
		}
		t.refs.gaveOut(at.frame, reply.From, reply.NextRef)
		t.window.nextRef = max(t.window.nextRef, reply.NextRef)
		t.window.clipboard = cmp.Or(reply.Copied, t.window.clipboard)
		if reply.Refusal != nil {
			return reply.Refusal
		}
		return nil
	})
}

// child names the frame inside one of a frame's frame elements.
func (t *tab) child(ctx context.Context, parent driver.Frame, number int) (frame driver.Frame, err error) {
	err = t.guarded(ctx, func(ctx context.Context) error {
		frame, err = t.driver.Child(ctx, agent.Call(parent, "frameElement", number, 0, 0))
		return err
	})
	if err == nil {
		if t.refs.parents == nil {
			t.refs.parents = map[driver.Frame]frameElement{}
		}
		t.refs.parents[frame] = frameElement{parent, number}
	}
	return frame, err
}

// frameVisitor is given a frame, and its number in its parent.
type frameVisitor func(ctx context.Context, frame driver.Frame, number int)

// inFrames visits the frames in some of a frame's frame elements. One that is gone or stuck is passed over.
func (t *tab) inFrames(ctx context.Context, parent driver.Frame, numbers []int, depth int, visit frameVisitor) {
	if depth >= maxFrameDepth {
		return
	}
	for _, number := range numbers[:min(len(numbers), maxFrames)] {
		ctx, stop := context.WithTimeout(ctx, share(ctx, frameTimeout))
		if frame, err := t.child(ctx, parent, number); err == nil {
			visit(ctx, frame, number)
		}
		stop()
	}
}

// eachFrame visits a frame, then those that the visit names, and so on down. Only the first one's error counts.
func (t *tab) eachFrame(ctx context.Context, frame driver.Frame, depth int, visit func(context.Context, driver.Frame) ([]int, error)) error {
	numbers, err := visit(ctx, frame)
	t.inFrames(ctx, frame, numbers, depth, func(ctx context.Context, child driver.Frame, _ int) {
		_ = t.eachFrame(ctx, child, depth+1, visit)
	})
	return err
}

// inAnyFrame asks each frame a question of yes or no.
func (t *tab) inAnyFrame(ctx context.Context, method string, argument any) (found bool, err error) {
	err = t.eachFrame(ctx, "", 0, func(ctx context.Context, frame driver.Frame) ([]int, error) {
		var answer struct {
			Found  bool
			Frames []int
		}
		err := t.ask(ctx, frame, method, argument, &answer)
		if found = found || answer.Found; found {
			return nil, nil
		}
		return answer.Frames, err
	})
	return found, err
}

// surveyed is what every walk of a frame reports besides its text.
type surveyed struct {
	Frames    []int // the frame elements that it met
	SeekRoots bool  // there may be closed shadow roots that the agent has not seen
	Cut       bool
	ErrorPage bool // the browser shows it in place of the document
}

func (s *surveyed) survey() *surveyed { return s }

// walk asks the agent for a picture of a frame, and again if that showed signs of closed shadow roots.
func (t *tab) walk(ctx context.Context, frame driver.Frame, method string, argument any, result interface{ survey() *surveyed }) error {
	if err := t.ask(ctx, frame, method, argument, result); err != nil || !result.survey().SeekRoots {
		return err
	}
	err := t.guarded(ctx, func(ctx context.Context) error {
		return t.driver.ClosedRoots(ctx, agent.CallWithNode(frame, "adoptRoot"))
	})
	if errors.Is(err, errors.ErrUnsupported) {
		t.rootsUnseen = true
	} else if err != nil {
		return err
	}
	var found bool
	if err := t.ask(ctx, frame, "rootsSought", nil, &found); err != nil || !found {
		return err
	}
	return t.ask(ctx, frame, method, argument, result)
}
