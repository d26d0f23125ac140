package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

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
			return nil
		},
	}
	a.jsonFlag(command)
	command.AddCommand(a.setupHostCommand(), a.setupRemoveCommand())
	return command
}

func (a *cli) install(ctx context.Context, component setup.Component) finding {
	installer := &setup.Installer{Config: a.cfg, Log: a.stderr, Interactive: a.interactive()}
	found, err := installer.Ensure(ctx, component)
	return findingOf(component.Name, found, err)
}

// interactive reports whether a person can see a question and answer it.
func (a *cli) interactive() bool {
	stdin, ok := a.stdin.(*os.File)
	return ok && isTerminal(stdin) && isTerminal(a.stderr)
}
