package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/sourcegraph/conc/iter"
	"github.com/spf13/cobra"

	"browser-gateway/config/datafile"
	"browser-gateway/engines"
	"browser-gateway/gateway"
	"browser-gateway/gateway/app"
	"browser-gateway/gateway/reply"
	"browser-gateway/gateway/trace"
)

const maxJobs = 16

// taskRun is one run of the task command.
type taskRun struct {
	*cli
	overrides arguments
	base      *url.URL
	jobs      int
	junitPath string
	read      func(name string) ([]byte, error)
}

// ranTask is how one file went.
type ranTask struct {
	name string
	took time.Duration
	*reply.Result
}

func (a *cli) taskCommand() *cobra.Command {
	run := &taskRun{cli: a, overrides: arguments{}, read: datafile.Read}
	var base string
	command := &cobra.Command{
		Use:   "task FILE...",
		Short: "Run task files, and succeed only if their checks hold",
		Long: "Run tasks in YAML or JSON, side by side. Each leaves a trace. The exit code is the highest of theirs.\n" +
			"A local host in a file is not allowed by that: name it with --base-url, or in BROWSER_GATEWAY_DEV_HOSTS.",
		Example: `  browser-gateway task smoke/*.yaml --base-url localhost:3000 --junit smoke.xml`,
		Args:    cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, names []string) (err error) {
			if err := run.checkFlags(); err != nil {
				return err
			}
			if base != "" {
				if run.base, err = engines.ParseURL(a.allow(base)); err != nil {
					return err
				}
			}
			_, err = run.all(command.Context(), names)
			return err
		},
	}
	run.overrides.flags(command, "engine", "browser", "timeout_ms")
	command.Flags().Lookup("engine").Usage = "cdp or playwright, for every file."
	command.Flags().StringVar(&base, "base-url", "", "the site under test: it may be reached, and a url that starts with / is on it")
	command.Flags().IntVar(&run.jobs, "jobs", 0, "how many run at once; by default as many as there are cores, up to 4")
	command.Flags().StringVar(&run.junitPath, "junit", "", "also write a JUnit XML report to this file")
	a.jsonFlag(command)
	return command
}

func (r *taskRun) checkFlags() error {
	switch extension := strings.ToLower(filepath.Ext(r.junitPath)); {
	case r.jobs < 0 || r.jobs > maxJobs:
		return engines.Invalid("--jobs is %d, outside its range", r.jobs).WithHint("give a number from 1 to %d", maxJobs)
	case extension == ".yaml" || extension == ".yml" || extension == ".json":
		return engines.Invalid("--junit would write XML over %s", r.junitPath).WithHint("name the report, as in --junit smoke.xml")
	case r.jobs == 0:
		r.jobs = min(runtime.NumCPU(), 4)
	}
	return r.cfgErr
}

func (r *taskRun) all(ctx context.Context, names []string) ([]ranTask, error) {
	r.unsaved = true
	g, err := r.open(true)
	if err != nil {
		return nil, err
	}
	defer g.Close()
	var printing sync.Mutex
	began, done, shown := time.Now(), make([]*ranTask, len(names)), 0
	ran := make([]ranTask, len(names))
	iter.Iterator[string]{MaxGoroutines: r.jobs}.ForEachIdx(names, func(i int, name *string) {
		started := time.Now()
		result := r.one(ctx, g, *name)
		result.File = *name
		printing.Lock()
		defer printing.Unlock()
		ran[i] = ranTask{*name, time.Since(started), result}
		for done[i] = &ran[i]; shown < len(names) && done[shown] != nil; shown++ { // in the order given
			r.show(*done[shown], len(names) == 1)
		}
	})
	if !r.asJSON && len(ran) > 1 {
		r.screen(r.stdout).line("\n%s in %s", tally(ran), time.Since(began).Round(100*time.Millisecond))
	}
	return ran, writeJUnit(r.junitPath, ran, time.Since(began))
}

func (r *taskRun) one(ctx context.Context, g *app.Gateway, name string) *reply.Result {
	file, err := r.load(name)
	if err != nil {
		return reply.Failure(err)
	}
	raw, _ := json.Marshal(file.args) // it came from JSON and flags
	result := g.Call(ctx, gateway.Call{Tool: "browser_task"}, raw)
	file.locate(result.Error)
	return result
}

// show gives a line to a task that succeeded among several, and the whole story of any other.
func (r *taskRun) show(t ranTask, alone bool) {
	r.exit = max(r.exit, t.ExitCode())
	out := r.screen(r.stdout)
	if r.asJSON {
		out.line("%s", t.JSON())
		return
	}
	colour, outcome := green, string(t.Status)
	if t.Error != nil {
		colour, outcome = red, outcome+" ("+string(t.Error.Code)+")"
	}
	out.line("%s: %s %s", inert(t.name), out.styled(colour, outcome), out.styled(dim, t.took.Round(100*time.Millisecond).String()))
	if alone || t.Error != nil || engines.ReportOf[engines.Retries](t.Reports) != nil {
		printSteps(out, t.Result)
	}
	printProblems(out, t.Result)
	printTrace(out, t.Result)
}

func printTrace(out screen, result *reply.Result) {
	if result.Trace != "" {
		out.line("%s", out.styled(dim, "trace: "+filepath.Join(filepath.Dir(result.Trace), trace.HTMLFile)))
	}
}

func tally(ran []ranTask) string {
	counts := map[engines.Status]int{}
	for _, t := range ran {
		counts[t.Status]++
	}
	line := fmt.Sprintf("%d of %d succeeded", counts[engines.Succeeded], len(ran))
	for _, status := range []engines.Status{engines.Failed, engines.Blocked, engines.NeedsHuman, engines.TimedOut, engines.Empty} {
		if counts[status] > 0 {
			line += fmt.Sprintf(", %d %s", counts[status], status)
		}
	}
	return line
}

func (a *cli) traceCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "trace FILE", Short: "Rebuild summary.md and summary.html from a trace.json", Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, operands []string) error {
			t, folder, err := trace.Rebuild(operands[0])
			if err != nil {
				return err
			}
			markdown, page := filepath.Join(folder, trace.MarkdownFile), filepath.Join(folder, trace.HTMLFile)
			if a.asJSON {
				return json.NewEncoder(a.stdout).Encode(map[string]string{"status": string(engines.Succeeded), "runStatus": t.Status, "markdown": markdown, "html": page})
			}
			a.screen(a.stdout).line("%s\n%s", markdown, page)
			return nil
		},
	}
	a.jsonFlag(command)
	return command
}
