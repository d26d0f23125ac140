package browser

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"browser-gateway/engines/browser/driver"
	"browser-gateway/evidence/page"
)

const frameMark = "\x01" // starts a line that stands for a frame

// snapshot is a tab's text and controls, a line each.
type snapshot struct {
	surveyed
	Text, Title, Type string
	Late              bool // time ran out, and it has only the page's start
	Paused            bool // it has only the start, as was asked
	Resumed           bool // it has only what a paused one left

	url       string
	lines     []string
	documents int // which of the tab's documents it shows
}

// snapshotRequest tells the agent how long it may take, at each time that it is sent.
type snapshotRequest struct {
	selector string
	pauseAt  int       // characters; zero for all
	resume   bool      // go on from the pause
	deadline time.Time // zero if there is none
}

// MarshalJSON gives the walk half of the time that is left. The rest is for carrying its text, and for what the call does next.
func (r snapshotRequest) MarshalJSON() ([]byte, error) {
	request := map[string]any{"selector": r.selector, "resume": r.resume}
	if r.pauseAt > 0 {
		request["pauseAt"] = r.pauseAt
	}
	if !r.deadline.IsZero() {
		request["limit"] = time.Until(r.deadline).Milliseconds() / 2
	}
	return json.Marshal(request)
}

// snapshotFromStart shows the start of a page with more than so many characters as soon as it has that, and returns the whole.
func (t *tab) snapshotFromStart(ctx context.Context, chars int, show func(start *snapshot)) (*snapshot, error) {
	start, err := t.snapshot(ctx, snapshotRequest{pauseAt: chars})
	if err != nil || !start.Paused {
		return start, err
	}
	show(start)
	rest, err := t.snapshot(ctx, snapshotRequest{resume: true})
	if err == nil && rest.Resumed {
		rest.lines, rest.Late, rest.Cut = slices.Concat(start.lines, rest.lines), start.Late || rest.Late, start.Cut || rest.Cut
	}
	return rest, err
}

func (t *tab) snapshot(ctx context.Context, request snapshotRequest) (s *snapshot, err error) {
	documents := t.now().documents
	address, err := t.ofOneDocument(func() error {
		s, err = t.frameSnapshot(ctx, "", request, 0)
		return err
	})
	if err != nil {
		return nil, err
	}
	s.url, s.documents = address, documents
	return s, nil
}

func (t *tab) frameSnapshot(ctx context.Context, frame driver.Frame, request snapshotRequest, depth int) (*snapshot, error) {
	s := new(snapshot)
	request.deadline, _ = ctx.Deadline()
	if err := t.walk(ctx, frame, "snapshot", request, s); err != nil {
		return nil, err
	}
	inner := map[string][]string{}
	t.inFrames(ctx, frame, s.Frames, depth, func(ctx context.Context, child driver.Frame, number int) {
		if framed, err := t.frameSnapshot(ctx, child, snapshotRequest{}, depth+1); err == nil && !framed.ErrorPage {
			inner[strconv.Itoa(number)] = framed.lines
			s.Late, s.Cut = s.Late || framed.Late, s.Cut || framed.Cut
		}
	})
	for line := range strings.SplitSeq(s.Text, "\n") {
		mark, isFrame := strings.CutPrefix(line, frameMark)
		number, label, _ := strings.Cut(mark, " ")
		switch lines, entered := inner[number]; {
		case line == "":
		case !isFrame:
			s.lines = append(s.lines, line)
		case !entered:
			s.lines = append(s.lines, label+" (could not be read)")
		case len(lines) > 0:
			s.lines = append(append(append(s.lines, label+":"), lines...), "(end of frame)")
		}
	}
	s.Text = ""
	return s, nil
}

func blocksOf(lines []string) []page.Block {
	blocks := make([]page.Block, len(lines))
	for i, line := range lines {
		blocks[i] = page.Block{Text: line, Tight: true, Main: true}
		if words := strings.TrimLeft(line, "#"); len(words) < len(line) && strings.HasPrefix(words, " ") {
			blocks[i].Kind, blocks[i].Level = page.Heading, len(line)-len(words)
		}
	}
	return slices.Clip(blocks)
}
