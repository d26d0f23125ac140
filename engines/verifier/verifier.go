// Package verifier asks the operator's own program for a second opinion on verdicts.
package verifier

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"browser-gateway/config"
	"browser-gateway/engines/subprocess/proc"
	"browser-gateway/evidence/claims"
	"browser-gateway/evidence/page"
)

const maxReplyBytes = 1 << 20

type claim struct {
	ID        string `json:"id"`
	Statement string `json:"statement"`
}

type block struct {
	Ref  string `json:"ref"`
	Kind string `json:"kind"`
	Text string `json:"text"`
}

type opinion struct{ ClaimID, Verdict string }

// Review amends the outcomes. The program can take support away, but cannot make anything
// reusable or overrule a contradiction. If it gives no opinion, the claim is not reusable.
func Review(ctx context.Context, cfg *config.Config, p *page.Page, outcomes []claims.Outcome) {
	if len(cfg.VerifierCommand) == 0 {
		return
	}
	opinions, failure := ask(ctx, cfg, p, outcomes)
	for i := range outcomes {
		o := &outcomes[i]
		at := slices.IndexFunc(opinions, func(given opinion) bool { return given.ClaimID == o.ClaimID })
		switch {
		case failure != "":
			doubt(o, "failed", "The second verifier "+failure+".")
		case at < 0:
			doubt(o, "failed", "The second verifier left this claim out.")
		default:
			apply(o, opinions[at].Verdict)
		}
	}
}

func doubt(o *claims.Outcome, verdict, why string) {
	o.VerificationVerdict, o.ReuseAllowed, o.ReviewRecommended = verdict, false, true
	o.VerdictExplanation += " " + why
	if o.Verdict == claims.Supported {
		o.ConfidenceBand = "review"
	}
}

func apply(o *claims.Outcome, verdict string) {
	quoted := o.PrimarySupportSnippet != nil
	guarded := slices.ContainsFunc(o.MatchSignals, func(s claims.Signal) bool { return s.Guard != "" })
	var next claims.Verdict
	switch verdict {
	case "verified":
		if next = o.Verdict; next != claims.Contradicted && quoted && !guarded {
			next = claims.Supported
		}
	case "unresolved":
		if next = o.Verdict; next == claims.Supported {
			next = claims.NeedsBrowsing
		}
	case string(claims.Contradicted), string(claims.Insufficient), string(claims.NeedsBrowsing):
		if next = claims.Verdict(verdict); o.Verdict == claims.Contradicted || next == claims.Contradicted && !quoted {
			next = o.Verdict // a contradiction needs a quote, and stands once it has one
		}
	default:
		doubt(o, "failed", "The second verifier gave an unknown verdict.")
		return
	}
	if o.VerificationVerdict = verdict; next != o.Verdict {
		o.Verdict, o.ConfidenceBand, o.NextActionHint = next, "", "Read the quote before you rely on this."
		doubt(o, verdict, "The second verifier says: "+verdict+".")
	}
}

// ask words a failure itself, since explanations are shown as trusted and the program's words are not.
func ask(ctx context.Context, cfg *config.Config, p *page.Page, outcomes []claims.Outcome) (opinions []opinion, failure string) {
	var asked []claim
	for _, o := range outcomes {
		asked = append(asked, claim{o.ClaimID, o.Statement})
	}
	var blocks []block
	for i, b := range p.Blocks {
		if !b.Hidden {
			blocks = append(blocks, block{p.Ref(i), b.Kind.String(), b.Text})
		}
	}
	input, _ := json.Marshal(map[string]any{ // it has only strings, numbers and times
		"version": "1", "generatedAt": time.Now().UTC(), "claims": asked,
		"snapshot":       map[string]any{"source": map[string]string{"sourceUrl": p.URL, "title": p.Title}, "blocks": blocks},
		"evidenceReport": map[string]any{"claimOutcomes": outcomes},
	})
	argv := cfg.VerifierCommand
	result, err := proc.Run(ctx, proc.Spec{Path: argv[0], Args: argv[1:], Dir: cfg.WorkDir, Env: cfg.InstallerEnv(), Stdin: bytes.NewReader(input), MaxOutput: maxReplyBytes})
	var reply struct{ Outcomes []opinion }
	switch {
	case ctx.Err() != nil:
		return nil, "did not answer by the deadline"
	case err != nil:
		return nil, "could not be started; check " + config.Prefix + "VERIFIER_COMMAND"
	case result.ExitCode != 0 && !result.Cut:
		return nil, fmt.Sprintf("exited with %d", result.ExitCode)
	case json.Unmarshal(result.Stdout, &reply) != nil:
		return nil, "did not print a JSON object of at most 1 MB"
	}
	return reply.Outcomes, ""
}
