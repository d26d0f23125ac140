package cli

import (
	"bufio"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"browser-gateway/engines/fetch"
	"browser-gateway/engines/subprocess/nli"
	"browser-gateway/gateway"
	"browser-gateway/gateway/demo"
	"browser-gateway/gateway/reply"
	"browser-gateway/gateway/setup"
)

const (
	tourWidth    = 78
	tourMaxChars = 10_000
)

func (a *cli) demoCommand() *cobra.Command {
	var noInstall bool
	command := &cobra.Command{
		Use: "demo [tasks]", Short: "Take a tour on a sample site",
		ValidArgs: []string{"tasks"}, Args: cobra.MatchAll(cobra.MaximumNArgs(1), cobra.OnlyValidArgs),
		Long: "Serve a sample site on this machine and run real commands against it. `demo tasks` runs five verified tasks.\n" +
			"What a scene lacks is installed as setup would, after a question if there is a terminal.",
		RunE: func(command *cobra.Command, operands []string) error {
			if len(operands) > 0 {
				return a.demoTasks(command.Context(), !noInstall)
			}
			return a.tour(command.Context(), !noInstall)
		},
	}
	command.Flags().BoolVar(&noInstall, "no-install", false, "skip the scenes that need something installed")
	return command
}

func (a *cli) tour(ctx context.Context, mayInstall bool) error {
	if a.cfgErr != nil {
		return a.cfgErr
	}
	site, err := demo.Serve()
	if err != nil {
		return err
	}
	defer site.Close()
	out := a.screen(a.stdout)
	out.line("%s: one MCP door to the web that does not bluff.", out.styled(bold, gateway.Name))
	out.line("Each command below really runs, against a sample site on this machine.")
	for i, scene := range site.Tour() {
		heading(out, fmt.Sprintf("%d. %s", i+1, scene.Title))
		out.line("%s\n", out.styled(dim, scene.Note))
		if scene.Needs == "" || a.provide(ctx, scene.Needs, mayInstall) {
			a.play(ctx, scene)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	a.offerModel(ctx, mayInstall)
	heading(out, "Use it")
	for _, step := range [][2]string{
		{"Install the binary, from this folder, into Go's bin folder:", "go install ."},
		{"Add it to Claude Code (for other hosts, see docs/hosts.md):", `"$(go env GOPATH)/bin/browser-gateway" setup host claude-code`},
		{"Or try a page of your own now:", "go run . read go.dev/doc/faq --find generics"},
	} {
		out.line("%s\n    %s", step[0], out.styled(bold, step[1]))
	}
	return nil
}

// offerModel never downloads unasked, since the model is large and everything works without it.
func (a *cli) offerModel(ctx context.Context, mayInstall bool) {
	if nli.Off(a.cfg) || nli.Base.Locate(a.cfg).Check() == nil {
		return
	}
	out := a.screen(a.stdout)
	heading(out, "Better verdicts")
	out.line("Those came from rules. An entailment model (in a 560 MB download) also follows a paraphrase.")
	a.provide(ctx, "model", mayInstall && a.interactive())
}

func heading(out screen, title string) {
	out.line("\n%s %s %s", out.styled(dim, "──"), out.styled(bold, title), out.styled(dim, strings.Repeat("─", max(tourWidth-len(title)-4, 0))))
}

// visitor is a fresh run for the sample site, without the settings that would keep it from being read.
func (a *cli) visitor() *cli {
	cfg := *a.cfg
	cfg.Domains, cfg.AllowPrivateHosts, cfg.Warnings = nil, nil, nil
	cfg.Timeout, cfg.MaxChars = 0, tourMaxChars
	return &cli{stdin: a.stdin, stdout: a.stdout, stderr: a.stderr, cfg: &cfg, documents: map[string]fetch.Opener{}}
}

// play shows a scene's command and runs it.
func (a *cli) play(ctx context.Context, scene demo.Scene) {
	out := a.screen(a.stdout)
	out.line("%s %s\n", out.styled(green, "$"), out.styled(bold, commandLine(scene.Command)))
	visitor := a.visitor()
	visitor.stderr = a.stdout // a refusal is part of the show
	root := visitor.root()
	root.SetArgs(scene.Command)
	if command, err := root.ExecuteContextC(ctx); err != nil {
		visitor.print(reply.Failure(worded(err, command)))
	}
	if visitor.exit != scene.Exit {
		a.report([]finding{{
			Name: "demo", State: stateFailed, Hint: "run `browser-gateway doctor`",
			Detail: fmt.Sprintf("that exited with %d, and should have with %d", visitor.exit, scene.Exit),
		}})
	}
}

// commandLine writes one of the tour's commands as it would be typed, wrapped to the tour's width.
func commandLine(argv []string) string {
	lines := []string{gateway.Name}
	for _, word := range argv {
		if strings.ContainsAny(word, " $") {
			word = "'" + word + "'"
		}
		if last := &lines[len(lines)-1]; len(*last)+len(word) < tourWidth-2 {
			*last += " " + word
		} else {
			lines = append(lines, "    "+word)
		}
	}
	return strings.Join(lines, " \\\n")
}

// provide reports whether a component works, after installing it if that is wanted.
func (a *cli) provide(ctx context.Context, name string, mayInstall bool) bool {
	components := setup.Components()
	component := components[slices.IndexFunc(components, func(c setup.Component) bool { return c.Name == name })]
	if _, err := component.Check(ctx, a.cfg); err == nil {
		return true
	}
	out := a.screen(a.stdout)
	out.line("This needs %s, which is missing or does not start.", name)
	if !mayInstall || a.interactive() && !a.confirm(ctx, "Install it now?") {
		out.line("Skipped. To install it later: %s", out.styled(bold, gateway.Name+" setup "+name))
		return false
	}
	installed := a.install(ctx, component)
	a.report([]finding{installed})
	out.line("")
	return installed.State == stateOK
}

// confirm asks a question to which Enter means yes, and Ctrl-C or Ctrl-D no.
func (a *cli) confirm(ctx context.Context, question string) bool {
	fmt.Fprintf(a.stderr, "%s [Y/n] ", question)
	agreed := make(chan bool, 1)
	go func() {
		answer, err := bufio.NewReader(a.stdin).ReadString('\n')
		agreed <- err == nil && slices.Contains([]string{"", "y", "yes"}, strings.ToLower(strings.TrimSpace(answer)))
	}()
	select {
	case yes := <-agreed:
		return yes
	case <-ctx.Done():
		return false
	}
}
