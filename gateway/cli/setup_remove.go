package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"browser-gateway/engines"
	"browser-gateway/gateway/daemon"
	"browser-gateway/gateway/setup"
)

// storedData is removed only by this name.
const storedData = "data"

func (a *cli) setupRemoveCommand() *cobra.Command {
	var dryRun bool
	var known []string
	for _, component := range setup.Components() {
		known = append(known, component.Name)
	}
	known = append(known, storedData)
	command := &cobra.Command{
		Use: "remove [COMPONENT...] [data]", Short: "Delete what setup downloaded, or the stored data", ValidArgs: known,
		Long: "Delete what setup put in the cache: for the named components, or else for all. System packages stay.\n" +
			"`data` deletes sessions, signed-in profiles, cookies, traces and saved files. Your own adapters and plugins stay.",
		RunE: func(command *cobra.Command, names []string) error {
			for _, name := range names {
				if !slices.Contains(known, name) {
					return engines.Invalid("there is nothing called %.60q to remove", name).
						WithHint("name some of %s; `setup host --remove` takes the gateway out of hosts", strings.Join(known, ", "))
				}
			}
			if a.cfgErr == nil {
				a.report(a.remove(command.Context(), names, dryRun))
			}
			return a.cfgErr
		},
	}
	command.Flags().BoolVar(&dryRun, "dry-run", false, "list what would be deleted")
	a.jsonFlag(command)
	return command
}

func (a *cli) remove(ctx context.Context, names []string, dryRun bool) (findings []finding) {
	carryOut := func(name string, removal setup.Removal, err error) {
		detail := "nothing of ours is there"
		if len(removal.Paths) > 0 && dryRun {
			detail = "would delete " + strings.Join(removal.Paths, ", ")
		} else if len(removal.Paths) > 0 {
			detail, err = "deleted "+someOf(removal.Paths), removal.Do()
		}
		findings = append(findings, findingOf(name, detail, err))
	}
	for _, component := range setup.Components() {
		if len(names) == 0 || slices.Contains(names, component.Name) {
			carryOut(component.Name, setup.Downloads(a.cfg, component), nil)
		}
	}
	var emptied []string
	if len(names) == 0 {
		emptied = []string{a.cfg.CacheDir}
	} else if slices.Contains(names, storedData) {
		if !dryRun {
			_ = daemon.Stop(ctx, a.cfg) // one that hangs exits when it finds its socket gone
		}
		removal, err := setup.StoredData(a.cfg)
		carryOut(storedData, removal, err)
		emptied = []string{a.cfg.Home, a.cfg.OutputDir}
	}
	for _, folder := range emptied {
		var left []string
		entries, _ := os.ReadDir(folder) // usually it is gone
		for _, entry := range entries {
			left = append(left, entry.Name())
		}
		if left != nil && !dryRun {
			findings = append(findings, finding{Name: "kept", State: stateWarning, Detail: folder + " still holds " + someOf(left)})
		}
	}
	return findings
}

func someOf(names []string) string {
	const shown = 5
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}
