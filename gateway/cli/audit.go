package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/audit"
	"browser-gateway/gateway"
	"browser-gateway/gateway/app"
	"browser-gateway/gateway/reply"
)

// auditRun is one run of the audit command.
type auditRun struct {
	*cli
	args     arguments
	failOn   []string
	htmlPath string

	baselinePath   string
	updateBaseline bool
	baseline       *audit.Baseline // nil unless there is a path
}

func (a *cli) auditCommand() *cobra.Command {
	limit, _ := registry.Arguments.Lookup("limit")
	run := &auditRun{cli: a, args: arguments{"timeout_ms": config.MaxTimeout.Milliseconds(), "limit": limit.Max}}
	command := &cobra.Command{
		Use:   "audit FILE...",
		Short: "Check each cited sentence of a Markdown file against its source",
		Long:  "Check each cited sentence of Markdown files, or of - for stdin, against its own source. Exits with 1 on a finding that --fail-on names.",
		Example: `  browser-gateway audit report.md --html audit.html
  browser-gateway audit docs/*.md --fail-on contradicted,dead-link,unsupported
  browser-gateway audit docs/*.md --baseline audit-baseline.json --update-baseline`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, names []string) error { return run.all(command.Context(), names) },
	}
	run.args.flags(command, "browser", "session", "timeout_ms")
	command.Flags().Lookup("session").Usage = "Record the sources and verdicts under this name."
	command.Flags().Lookup("timeout-ms").Usage = "For each file; default 600000."
	run.args.listFlag(command, "domain", "domains", "a site that may be opened")
	command.Flags().StringSliceVar(&run.failOn, "fail-on", []string{string(audit.Contradicted), string(audit.DeadLink)},
		"the findings that exit with 1: "+strings.Join(failOnWords(), ", "))
	command.Flags().StringVar(&run.htmlPath, "html", "", "also write a self-contained report to this file")
	command.Flags().StringVar(&run.baselinePath, "baseline", "", "accept the findings that this `FILE` lists")
	command.Flags().BoolVar(&run.updateBaseline, "update-baseline", false, "accept today's findings, and write them to --baseline")
	a.jsonFlag(command)
	return command
}

func failOnWords() (words []string) {
	for _, kind := range audit.FindingKinds() {
		words = append(words, string(kind))
	}
	return append(words, "any", "none")
}

func (r *auditRun) checkFlags(names []string) error {
	for i, word := range r.failOn {
		if r.failOn[i] = strings.TrimSpace(word); !slices.Contains(failOnWords(), r.failOn[i]) {
			return engines.Invalid("--fail-on cannot be %.60q%s", word, engines.DidYouMean(word, failOnWords())).
				WithHint("use any of %s", strings.Join(failOnWords(), ", "))
		}
	}
	report, _ := os.Stat(r.htmlPath) // nil unless it exists
	for i, name := range names {
		if name == "-" && slices.Contains(names[:i], name) {
			return engines.Invalid("stdin can be read only once").WithHint("give - once")
		}
		if input, err := os.Stat(name); err == nil && os.SameFile(input, report) {
			return engines.Invalid("--html would overwrite %s", name).WithHint("give the report another name")
		}
	}
	if strings.HasSuffix(strings.ToLower(r.htmlPath), ".md") {
		return engines.Invalid("--html would write HTML to %s", r.htmlPath).WithHint("name the report, as in --html audit.html")
	}
	return nil
}

// all audits the files. Unlike a source that is typed, none of their links is allowed by that.
func (r *auditRun) all(ctx context.Context, names []string) error {
	if err := cmp.Or(r.checkFlags(names), r.openBaseline()); err != nil {
		return err
	}
	r.shareSources = true
	g, err := r.open(true)
	if err != nil {
		return err
	}
	defer g.Close()
	var files []audit.File
	for _, name := range names {
		result := r.one(ctx, g, name)
		r.applyBaseline(name, result)
		file := audit.File{Name: name, Audit: auditOf(result), Outcomes: result.ClaimOutcomes, Problems: result.Warnings}
		if name == "-" {
			file.Name = "stdin"
		}
		if result.Error != nil {
			file.Problems = append(file.Problems, result.Error)
		}
		r.show(file, result)
		files, r.exit = append(files, file), max(r.exit, r.exitFor(result))
		if ctx.Err() != nil {
			break
		}
	}
	return cmp.Or(r.writeBaseline(ctx), r.writeHTML(files))
}

func (r *auditRun) one(ctx context.Context, g *app.Gateway, name string) *reply.Result {
	answer, err := r.readAnswer(ctx, name)
	if err != nil {
		return reply.Failure(err)
	}
	r.args["answer"] = cmp.Or(answer, "\n") // "" would count as no argument
	raw, _ := json.Marshal(r.args)          // flags hold only strings and numbers
	progress, erase := r.showProgress()
	defer erase()
	if aside := r.screen(r.stderr); !aside.colour {
		// A build's log gets a line now and then. An audit reports from one goroutine at a time.
		const every = 2 * time.Second
		last := time.Now()
		progress = func(message string) {
			if time.Since(last) >= every {
				last = time.Now()
				aside.line("%s: %s", inert(name), message)
			}
		}
	}
	return g.Call(ctx, gateway.Call{Tool: "browser_verify", Progress: progress}, raw)
}

func auditOf(result *reply.Result) *audit.Audit {
	return engines.ReportOf[*audit.Audit](result.Reports)
}

func (r *auditRun) readAnswer(ctx context.Context, name string) (string, error) {
	open := func() (io.ReadCloser, error) { return os.Open(name) }
	if name == "-" {
		open = r.openStdin
	}
	unreadable := func(err error) error {
		return engines.Errorf(engines.CodeFileUnreadable, "%v", err).WithHint("give Markdown files that you may read, as in docs/*.md")
	}
	file, err := open()
	if err != nil {
		return "", unreadable(err)
	}
	defer file.Close()
	defer context.AfterFunc(ctx, func() { _ = file.Close() })()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), audit.MaxAnswer+1))
	switch {
	case err != nil:
		return "", cmp.Or(ctx.Err(), unreadable(err))
	case len(text) > audit.MaxAnswer:
		return "", engines.Invalid("%s is over the limit of %d bytes", name, audit.MaxAnswer).WithHint("audit it in parts")
	case !utf8.Valid(text) || bytes.ContainsRune(text, 0):
		return "", engines.Invalid("%s is not text in UTF-8, or in UTF-16 with a byte order mark", name).WithHint("save it as Markdown in UTF-8")
	}
	return string(text), nil
}

func (r *auditRun) exitFor(result *reply.Result) int {
	found := auditOf(result)
	switch {
	case found != nil && found.CitesNothingKnown():
		return max(1, result.ExitCode())
	case result.Error != nil:
		return result.ExitCode()
	}
	for kind := range found.Counts {
		if found.Open(kind) > 0 && (slices.Contains(r.failOn, string(kind)) || slices.Contains(r.failOn, "any")) {
			return 1
		}
	}
	return 0
}

func (r *auditRun) show(file audit.File, result *reply.Result) {
	out, aside := r.screen(r.stdout), r.screen(r.stderr)
	if r.asJSON {
		result.File = file.Name
		out.line("%s", result.JSON())
		return
	}
	for _, e := range file.Entries() {
		if e.Kind != audit.Supported && e.Kind != audit.NotJudged && !e.Accepted {
			printFinding(out, file.Name, e)
		}
	}
	if file.Audit != nil {
		out.line("%s %s", out.styled(bold, file.Name+":"), audit.Summary(file.Audit, file.Outcomes))
	} else {
		aside.line("%s not audited", aside.styled(bold, file.Name+":"))
	}
	printProblems(aside, result)
}

func printFinding(out screen, name string, e audit.Entry) {
	colour := yellow
	if e.Kind == audit.Contradicted || e.Kind == audit.DeadLink {
		colour = red
	}
	out.line("%s:%d: %s %s", inert(name), e.Line, out.styled(colour, string(e.Kind)+":"), inert(cmp.Or(e.Statement, e.URL)))
	if snippet := e.Outcome.PrimarySupportSnippet; snippet != nil {
		out.line("    %s“%s”", e.QuoteLabel(), inert(snippet.Snippet))
	}
	if e.Code != "" {
		e.Detail = fmt.Sprintf("%s (%s)", e.Detail, e.Code)
	}
	if e.Detail != "" {
		out.line("    %s", out.styled(dim, e.Detail))
	}
	if citation := e.Outcome.Citation; citation != nil {
		out.line("    %s", out.styled(dim, cmp.Or(citation.Link, e.URL)))
	}
}

func (r *auditRun) writeHTML(files []audit.File) error {
	if r.htmlPath == "" {
		return nil
	}
	var report bytes.Buffer
	err := audit.WriteHTML(&report, files)
	if err == nil {
		err = os.WriteFile(r.htmlPath, report.Bytes(), 0o644) //nolint:gosec // a report is for others to read
	}
	if err != nil {
		return engines.Invalid("the report was not written: %v", err).WithHint("give --html a file in a folder that you may write to")
	}
	r.screen(r.stderr).line("wrote %s", inert(r.htmlPath))
	return nil
}
