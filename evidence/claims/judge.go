package claims

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"browser-gateway/evidence/claims/passages"
	"browser-gateway/evidence/page"
	"browser-gateway/evidence/words"
)

// maxStatement bounds a claim, in bytes.
const maxStatement = words.MaxSentence

const askAgain = "Ask again with fewer claims or a longer timeout_ms."

// Why no model read a claim.
var (
	ErrNoModel  = errors.New("no entailment model is installed")
	ErrLanguage = errors.New("the language of the claim or the page is not English, and no multilingual model is installed")
)

// Model is an entailment model. It must be safe for concurrent use.
type Model interface {
	Installed() bool
	// Entail gives the chances that the premise entails the hypothesis, and that it contradicts it.
	Entail(ctx context.Context, premise, hypothesis string) (entails, contradicts float64, err error)
}

func installed(m Model) bool { return m != nil && m.Installed() }

// Judge gives verdicts. It is safe for concurrent use, and the zero value judges by rules alone.
type Judge struct {
	// Base reads English, and Multilingual the rest. Large gives a second opinion where they are unsure.
	Base, Multilingual, Large Model

	// Meaning finds English passages that say a claim in other words, and AcrossLanguages any others.
	Meaning, AcrossLanguages words.Meaning

	// Thresholds replaces the chosen ones, for the program that chooses them.
	Thresholds *Thresholds

	once sync.Once
	turn chan struct{} // held while a call has the models
}

// Cost estimates the memory that Check takes for a page.
func Cost(p *page.Page) int {
	const perByte, perPassage = 8, 300
	bytes, count := p.TextSize()
	cost := perByte*bytes + perPassage*count
	for i := range p.Blocks {
		if grid := p.Blocks[i].Grid; grid != nil { // each row is indexed under the header's words too
			cost += 2 * len(strings.Join(grid.Header, " ")) * len(grid.Rows)
		}
	}
	return cost
}

// Check returns one outcome for each statement. When ctx ends, the verdicts so far stand and the rest abstain.
func (j *Judge) Check(ctx context.Context, p *page.Page, statements []string) []Outcome {
	outcomes := Abstain(statements, "Time ran out before this claim was checked.", askAgain)
	index, err := passages.New(ctx, p)
	if err != nil {
		return outcomes
	}
	spare, stop := spareTime(ctx)
	defer stop()
	c := newChecker(j, p, index)
	// The rules go over every claim first, so that a slow model costs none of them its verdict.
	var open []*question
	for i := range outcomes {
		o := &outcomes[i]
		if len(o.Statement) > maxStatement {
			o.VerdictExplanation = fmt.Sprintf("The claim has %d bytes, and the limit is %d.", len(o.Statement), maxStatement)
			o.NextActionHint = "Send each sentence as a claim of its own."
			continue
		}
		q := c.prepare(ctx, o)
		if c.report(ctx, q); ctx.Err() != nil {
			return outcomes
		}
		if q.first.model != nil {
			open = append(open, q)
		}
	}
	if open != nil {
		j.inTurn(ctx, func() { open = c.readAll(ctx, open) })
		for _, q := range open {
			if q.outcome.Verdict != Supported && q.outcome.Verdict != Contradicted {
				q.outcome.Verdict, q.outcome.VerdictExplanation, q.outcome.NextActionHint = Insufficient, "Time ran out before the model read this claim.", askAgain
			}
		}
	}
	if installed(j.Large) {
		c.reconsider(spare)
	}
	return outcomes
}

// spareTime is for second opinions. It ends early enough for the call to finish without them.
func spareTime(ctx context.Context) (context.Context, context.CancelFunc) {
	const share = 0.8
	if deadline, bounded := ctx.Deadline(); bounded {
		return context.WithTimeout(ctx, time.Duration(share*float64(time.Until(deadline))))
	}
	return context.WithCancel(ctx)
}

// inTurn waits for the calls that came earlier. Were they to share the models, all would run out of time together.
func (j *Judge) inTurn(ctx context.Context, work func()) {
	j.once.Do(func() { j.turn = make(chan struct{}, 1) })
	select {
	case j.turn <- struct{}{}:
		defer func() { <-j.turn }()
		work()
	case <-ctx.Done():
	}
}

// readAll has each question read by its first model. It returns those for which time ran out.
func (c *checker) readAll(ctx context.Context, open []*question) []*question {
	failures := map[string]error{} // a model that has failed is not asked again
	for i, q := range open {
		if q.modelErr = failures[q.first.name]; q.modelErr == nil {
			c.retrieve(ctx, q)
			q.modelErr = c.read(ctx, q, q.first)
		}
		if c.report(ctx, q); ctx.Err() != nil {
			return open[i:]
		}
		failures[q.first.name] = q.modelErr
		if q.opinion != nil && q.opinion.certainty() < c.thresholds.Sure {
			c.unsure = append(c.unsure, q)
		}
	}
	return nil
}

// reconsider spends the spare time on the least sure claims. It takes a turn for each, so that other calls' first readings come between.
func (c *checker) reconsider(ctx context.Context) {
	slices.SortStableFunc(c.unsure, func(a, b *question) int { return cmp.Compare(a.opinion.certainty(), b.opinion.certainty()) })
	var err error
	for _, q := range c.unsure {
		c.judge.inTurn(ctx, func() { err = c.read(ctx, q, reader{byLarge, c.judge.Large}) })
		if err != nil || ctx.Err() != nil {
			return
		}
		c.report(ctx, q)
	}
}
