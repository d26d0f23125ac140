package gateway

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"browser-gateway/engines"
	"browser-gateway/evidence/claims"
	"browser-gateway/evidence/page"
	"browser-gateway/gates/budget"
	"browser-gateway/gateway/reply"
)

// isEvidence is false if what came is not the page: an error page or a wall supports nothing.
func isEvidence(p *page.Page, failure *engines.Error) bool {
	return p != nil && (failure == nil || failure.Code == engines.CodeNoEffect)
}

// Judge is an engines.Judge, for a page that has been redacted.
func (g *Gateway) Judge(ctx context.Context, lease *budget.Lease, p *page.Page, statements []string, failure *engines.Error) []claims.Outcome {
	if !isEvidence(p, failure) {
		failure = cmp.Or(failure, &engines.Error{Code: engines.CodeSilentZero})
		return claims.Abstain(statements, fmt.Sprintf("The page was not read (%s).", failure.Code), failure.Hint)
	}
	outcomes, err := g.check(ctx, lease, p, statements)
	if outcomes == nil {
		return unchecked(statements, engines.AsError(err))
	}
	return outcomes
}

func unchecked(statements []string, cause *engines.Error) []claims.Outcome {
	return claims.Abstain(statements, "The claim was not checked ("+string(cause.Code)+").", cause.Hint)
}

// check gives no outcomes if it gets no memory for the page's index.
func (g *Gateway) check(ctx context.Context, lease *budget.Lease, p *page.Page, statements []string) ([]claims.Outcome, error) {
	giveBack, err := lease.Sibling().Borrow(ctx, claims.Cost(p))
	defer giveBack()
	if errors.Is(err, budget.ErrTooLarge) {
		return nil, engines.Errorf(engines.CodeTooLarge, "checking claims on this page needs more memory than the call has left").
			WithHint("check them in a call of its own, or on a smaller version of it")
	} else if err != nil {
		return nil, ended(ctx)
	}
	outcomes := g.Checker.Check(ctx, p, statements)
	for i := range outcomes {
		if p.Scripted && outcomes[i].Verdict == claims.Supported {
			outcomes[i].NeedReview("The text says so, but your own script or mock has run here and could have written it.",
				"Check the claim against a fresh read of the page.")
		}
	}
	g.Review(ctx, p, outcomes)
	return outcomes, ended(ctx)
}

// RedactAndJudge is the evidence stage for an engine that has a page of its own.
func (g *Gateway) RedactAndJudge(ctx context.Context, lease *budget.Lease, p *page.Page, statements []string) []claims.Outcome {
	p = g.redact(ctx, p)
	return g.Judge(ctx, lease, p, statements, engines.AsError(ended(ctx)))
}

// warnOfRulesAlone says so when a claim is undecided that the model might have settled.
func (g *Gateway) warnOfRulesAlone(result *reply.Result) {
	i := slices.IndexFunc(result.ClaimOutcomes, func(o claims.Outcome) bool { return o.ModelError != nil })
	if i < 0 {
		return
	}
	const gain = "so only claims in the page's own words are decided; with one, paraphrases are supported and contradicted too"
	switch err := result.ClaimOutcomes[i].ModelError; {
	case errors.Is(err, claims.ErrNoModel):
		result.Warn(engines.Errorf(engines.CodeRulesOnly, "%v, %s", err, gain).WithHint("run `browser-gateway setup model`"))
	case errors.Is(err, claims.ErrLanguage):
		result.Warn(engines.Errorf(engines.CodeRulesOnly, "%v, %s", err, gain).WithHint("run `browser-gateway setup model-multilingual`"))
	default:
		g.Log.Warn("the entailment model failed", "error", err)
		result.Warn(engines.Errorf(engines.CodeRulesOnly, "the entailment model failed, so a paraphrase may be missed").WithHint("run `browser-gateway setup model`"))
	}
}
