package widgets

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"browser-gateway/gateway/internal/dev/measure/rig"
)

const seedsPerTask = 5

// Options choose what is measured.
type Options struct {
	Tasks     []string
	FirstSeed int
	Pages     []string // to compare, in place of playing
	Verbose   bool
}

// table is what the episodes share.
type table struct {
	client   *rig.Client
	browser  *browser
	coverage coverage
}

// Measure writes the figures, and what was missed.
func Measure(ctx context.Context, r *rig.Rig, o Options, out io.Writer) error {
	for _, name := range o.Tasks {
		if solvers[name] == nil {
			return fmt.Errorf("there is no solver for %q; there are: %s", name, strings.Join(slices.Sorted(maps.Keys(solvers)), ", "))
		}
	}
	if err := r.Build(ctx); err != nil {
		return err
	}
	chromium, err := startBrowser(ctx, r)
	if err != nil {
		return err
	}
	defer chromium.process.Stop()
	// The tasks have password fields and buttons that buy and delete. The gate for eval stays closed.
	spec, err := r.Gateway("CDP_URL="+chromium.address, "ALLOW_RISKY_ACTIONS=1", "ALLOW_SESSION_AUTH=1")
	if err != nil {
		return err
	}
	t := &table{browser: chromium}
	if t.client, err = rig.Start(ctx, spec); err != nil {
		return err
	}
	defer t.client.Close()
	if o.Pages != nil {
		err = t.visit(ctx, o.Pages)
	} else {
		err = t.playAll(ctx, r, o, out)
	}
	t.coverage.write(out)
	return err
}

func (t *table) visit(ctx context.Context, pages []string) error {
	for _, address := range pages {
		p := &play{table: t, ctx: ctx}
		if p.call(rig.Args{"url": address, "steps": []string{"wait 3000"}}); p.broken != nil {
			return p.broken
		}
	}
	return nil
}

func (t *table) playAll(ctx context.Context, r *rig.Rig, o Options, out io.Writer) error {
	site, err := serveTasks(ctx, r)
	if err != nil {
		return err
	}
	defer site.Close()
	tasks := o.Tasks
	if tasks == nil {
		tasks = slices.Sorted(maps.Keys(solvers))
	}
	solved, silent := 0, 0
	for _, task := range tasks {
		for seed := o.FirstSeed; seed < o.FirstSeed+seedsPerTask; seed++ {
			p := &play{table: t, ctx: ctx}
			won, err := p.episode(fmt.Sprintf("%s/miniwob/%s.html?%d", site.URL, task, seed), solvers[task])
			if err != nil {
				return err
			}
			if won {
				solved++
				continue
			}
			if p.fault == "" {
				silent++
			}
			fmt.Fprintf(out, "unsolved: %s, seed %d: %s\n  %s\n", task, seed, p.query, p.fault)
			if o.Verbose {
				fmt.Fprintln(out, p.transcript.String())
			}
		}
	}
	fmt.Fprintf(out, "\nEpisodes solved: %s, of %d tasks\n", percent(solved, len(tasks)*seedsPerTask), len(tasks))
	fmt.Fprintf(out, "Unsolved although every step succeeded: %d\n", silent)
	return nil
}

func percent(part, whole int) string {
	return fmt.Sprintf("%d of %d (%.1f%%)", part, whole, 100*float64(part)/float64(max(whole, 1)))
}
