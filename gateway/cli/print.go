package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"browser-gateway/engines"
	"browser-gateway/engines/fetch"
	"browser-gateway/engines/search"
	"browser-gateway/engines/site"
	"browser-gateway/evidence/claims"
	"browser-gateway/gateway"
	"browser-gateway/gateway/reply"
)

// print shows a result and takes its exit code.
func (a *cli) print(result *reply.Result) {
	a.exit = result.ExitCode()
	printer{a.screen(a.stdout), a.screen(a.stderr), a.asJSON, a.items}.show(result)
}

// printer shows results. For people, what was read goes to out and what went wrong to aside, so that a pipe gets only the page.
type printer struct {
	out, aside screen
	asJSON     bool
	items      func(screen, []json.RawMessage)
}

func (p printer) show(result *reply.Result) {
	out, aside := p.out, p.aside
	if p.asJSON || result.AsJSON {
		out.line("%s", result.JSON())
		return
	}
	if ledger := engines.ReportOf[*search.Ledger](result.Reports); ledger != nil {
		printInquiry(out, aside, result, ledger)
	}
	if coverage := engines.ReportOf[site.Coverage](result.Reports); coverage.Known > 0 {
		result.Pages = nil // they are only where claims were checked
		defer aside.line("%s", aside.styled(dim, "site: "+coverage.String()))
	}
	if tally := engines.ReportOf[fetch.Tally](result.Reports); tally.Stopped != "" {
		defer aside.line("%s", aside.styled(dim, "records: "+tally.String()))
	}
	for _, one := range result.Pages {
		out.line("%s", out.styled(bold, "==> "+one.URL+" ("+string(one.Status)+")"))
		printBody(out, one)
		printProblems(aside, one)
		out.line("")
	}
	if result.Pages != nil && result.ClaimOutcomes != nil {
		out.line("%s", out.styled(bold, "==> all sources"))
	}
	if p.items != nil && result.Items != nil {
		p.items(out, result.Items)
		result.Items = nil
	}
	printBody(out, result)
	printProblems(aside, result)
	printTrace(aside, result)
	printConversation(aside, result)
	if cut := result.Truncated; cut != nil && cut.Cursor != "" {
		aside.line("%s %s. For the rest: %s read --cursor %s", aside.styled(yellow, "cut:"), cut.Amount(), gateway.Name, cut.Cursor)
	} else if cut != nil {
		aside.line("%s %s", aside.styled(yellow, "cut:"), cut.Amount())
	}
}

func printSteps(out screen, result *reply.Result) {
	for i, step := range result.Steps {
		line := fmt.Sprintf("%d. %s → %s", i+1, strings.TrimSpace(step.Do+" "+step.Target), cmp.Or(step.Effect, "unknown"))
		if step.Detail != "" && !step.Echo {
			line += " (" + step.Detail + ")"
		}
		out.line("%s", out.styled(dim, inert(line)))
	}
	for _, retry := range engines.ReportOf[engines.Retries](result.Reports) {
		out.line("%s", out.styled(dim, fmt.Sprintf("attempt %d: %s; %s: %s", retry.Attempt, retry.Code, retry.Verb(), retry.Reason)))
	}
	for _, check := range engines.ReportOf[engines.Checks](result.Reports) {
		mark := out.styled(red, "✗")
		if check.Passed {
			mark = out.styled(green, "✓")
		}
		out.line("%s %s  %s", mark, inert(check.String()), out.styled(dim, inert(check.Observed)))
	}
	for _, file := range result.Files {
		out.line("saved %s (%s, %d bytes)", inert(file.Path), file.Type, file.Bytes)
	}
}

func printBody(out screen, result *reply.Result) {
	printSteps(out, result)
	if result.Policy != nil && result.Content == "" && result.ClaimOutcomes == nil {
		printPolicy(out, result.Policy)
	}
	if content := strings.TrimRight(result.Content, "\n"); content != "" {
		if result.Title != "" && result.Steps == nil && !strings.HasPrefix(content, "# ") && !strings.HasPrefix(content, "<") {
			out.line("%s\n", out.styled(bold, result.Title))
		}
		out.line("%s", inert(content))
		if result.ClaimOutcomes != nil {
			out.line("")
		}
	}
	for _, item := range result.Items {
		out.line("%s", inert(string(item)))
	}
	for _, outcome := range result.ClaimOutcomes {
		printOutcome(out, outcome)
	}
}

func printOutcome(out screen, outcome claims.Outcome) {
	colour, mark := yellow, "?"
	switch outcome.Verdict {
	case claims.Supported:
		colour, mark = green, "✓"
	case claims.Contradicted:
		colour, mark = red, "✗"
	}
	judge := ""
	if outcome.Judge != "" {
		judge = out.styled(dim, " [judge: "+outcome.Judge+"]")
	}
	out.line("%s  %s%s", out.styled(colour, mark+" "+string(outcome.Verdict)), inert(outcome.Statement), judge)
	for _, snippet := range outcome.Nearest() {
		out.line("    near: “%s”", inert(snippet.Snippet))
	}
	if snippet := outcome.PrimarySupportSnippet; snippet != nil && outcome.Nearest() == nil {
		out.line("    “%s”", inert(snippet.Snippet))
	}
	if !outcome.ReuseAllowed {
		out.line("    %s", out.styled(dim, strings.TrimSpace(outcome.VerdictExplanation+" "+outcome.NextActionHint)))
	}
	if outcome.PrimarySupportSnippet != nil && outcome.Citation != nil && outcome.Citation.Link != "" {
		out.line("    %s", out.styled(dim, outcome.Citation.Link))
	}
}

func printProblems(aside screen, result *reply.Result) {
	problem := func(colour style, label string, p *engines.Error) {
		if label != string(p.Code) {
			label += " (" + string(p.Code) + ")"
		}
		aside.line("%s %s", aside.styled(colour, label+":"), inert(p.Error()))
		if p.Hint != "" {
			aside.line("  hint: %s", inert(p.Hint))
		}
	}
	for _, warning := range result.Warnings {
		problem(yellow, "warning", warning)
	}
	if result.Error != nil {
		problem(red, string(result.Status), result.Error)
	}
	if len(result.Unread) > 0 {
		aside.line("%s %s", aside.styled(yellow, "unread:"), inert(result.UnreadLine()))
	}
	if len(result.Attempts) > 1 {
		aside.line("%s", aside.styled(dim, "attempts: "+result.AttemptsLine()))
	}
}
