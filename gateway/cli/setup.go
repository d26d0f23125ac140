package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"browser-gateway/engines/subprocess/nli"
	"browser-gateway/gateway/setup"
)

func (a *cli) setupCommand() *cobra.Command {
	help := "Install what is missing: with the system's package manager where that is allowed, else into the cache.\n" +
		"With no name it installs the defaults. The components are:\n"
	var names []string
	for _, component := range setup.Components() {
		names = append(names, component.Name)
		help += fmt.Sprintf("\n  %-20sfor %s", component.Name, component.Purpose)
		if component.Default {
			help += " (default)"
		}
	}
	command := &cobra.Command{
		Use: "setup [COMPONENT...]", Short: "Install what is missing", Long: help, ValidArgs: names, Args: cobra.ArbitraryArgs,
		RunE: func(command *cobra.Command, names []string) error {
			if a.cfgErr != nil {
				return a.cfgErr
			}
			components, err := setup.Select(names)
			if err != nil {
				return err
			}
			var findings []finding
			for _, component := range components {
				findings = append(findings, a.install(command.Context(), component))
			}
			a.report(findings)
			if len(names) == 0 {
				a.offerBaseModel(command.Context())
			}
			return nil
		},
	}
	a.jsonFlag(command)
	command.AddCommand(a.setupHostCommand(), a.setupSkillCommand(), a.setupRemoveCommand())
	return command
}

func (a *cli) install(ctx context.Context, component setup.Component) finding {
	installer := &setup.Installer{Config: a.cfg, Log: a.stderr, Interactive: a.interactive()}
	found, err := installer.Ensure(ctx, component)
	return findingOf(component.Name, found, err)
}

// offerBaseModel asks a person, since most would otherwise never learn of it. It never downloads unasked.
func (a *cli) offerBaseModel(ctx context.Context) {
	if a.asJSON || !a.interactive() || nli.Off(a.cfg) || nli.Base.Locate(a.cfg).Check() == nil {
		return
	}
	if a.confirm(ctx, "Verdicts on claims are far better with an entailment model, which is a 560 MB download. Install it?") {
		a.report([]finding{a.install(ctx, setup.BaseModel())})
	} else {
		fmt.Fprintln(a.stderr, "`browser-gateway setup model` installs it later.")
	}
}

// interactive reports whether a person can see a question and answer it.
func (a *cli) interactive() bool {
	stdin, ok := a.stdin.(*os.File)
	return ok && isTerminal(stdin) && isTerminal(a.stderr)
}
