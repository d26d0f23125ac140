// Command measure times the gateway beside its peers, scores it on a corpus, and plays MiniWoB++ with it.
// It drives the built binary over MCP, as a host would. docs/measuring.md has the methods.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"browser-gateway/config"
	"browser-gateway/gateway/internal/dev/measure/rig"
	"browser-gateway/gateway/internal/dev/measure/score"
	"browser-gateway/gateway/internal/dev/measure/speed"
	"browser-gateway/gateway/internal/dev/measure/widgets"
)

var errUsage = errors.New("usage: measure speed [FLAGS], measure widgets [FLAGS], or measure eval DIR [FLAGS]; -h lists the flags")

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// measurement writes its table to stdout.
type measurement func(context.Context, *rig.Rig) error

func run(args []string) error {
	flags := flag.NewFlagSet("measure", flag.ExitOnError)
	binary := flags.String("bin", "", "the gateway to measure, in place of a build of this checkout")
	var measure measurement
	switch {
	case len(args) > 0 && args[0] == "speed":
		measure, args = speedFlags(flags), args[1:]
	case len(args) > 1 && args[0] == "eval":
		measure, args = evalFlags(flags, args[1]), args[2:]
	case len(args) > 0 && args[0] == "widgets":
		measure, args = widgetsFlags(flags), args[1:]
	default:
		return errUsage
	}
	if flags.Parse(args) != nil || flags.NArg() > 0 {
		return errUsage
	}
	cfg, err := config.FromEnvironment()
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "measure")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	r := rig.New(cfg, scratch, os.Stderr)
	defer r.Close()
	if *binary != "" {
		if r.Binary, err = filepath.Abs(*binary); err != nil {
			return err
		}
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return measure(ctx, r)
}

func speedFlags(flags *flag.FlagSet) measurement {
	var o speed.Options
	flags.IntVar(&o.Rounds, "runs", 5, "rounds, of which each figure is the median")
	listFlag(flags, &o.Only, "only", "contestants: "+strings.Join(speed.Contestants(), ", "))
	listFlag(flags, &o.Rows, "rows", "rows, or their first words, such as form")
	return func(ctx context.Context, r *rig.Rig) error { return speed.Compare(ctx, r, o, os.Stdout) }
}

func evalFlags(flags *flag.FlagSet, folder string) measurement {
	var o score.Options
	flags.BoolVar(&o.RulesOnly, "rules", false, "judge claims without the model")
	flags.IntVar(&o.Every, "every", 1, "take every `N`th case of each file")
	flags.IntVar(&o.Worst, "worst", 0, "list the `N` worst pages, or N wrong verdicts")
	listFlag(flags, &o.Sets, "sets", "the sets to score")
	return func(ctx context.Context, r *rig.Rig) error { return score.Corpus(ctx, r, folder, o, os.Stdout) }
}

func widgetsFlags(flags *flag.FlagSet) measurement {
	var o widgets.Options
	flags.IntVar(&o.FirstSeed, "seed", 1, "the first of each task's five seeds")
	flags.BoolVar(&o.Verbose, "v", false, "show every call of an episode that is not solved")
	listFlag(flags, &o.Tasks, "tasks", "the tasks to play")
	flags.Func("page", "compare this loopback `URL` with its accessibility tree, and play nothing (may be repeated)", func(address string) error {
		o.Pages = append(o.Pages, address)
		return nil
	})
	return func(ctx context.Context, r *rig.Rig) error { return widgets.Measure(ctx, r, o, os.Stdout) }
}

func listFlag(flags *flag.FlagSet, into *[]string, name, help string) {
	flags.Func(name, help+" (with commas between; default all)", func(value string) error {
		*into = append(*into, strings.Split(value, ",")...)
		return nil
	})
}
