package cli

import (
	"fmt"
	"os/exec"
	"slices"

	"github.com/spf13/cobra"

	"browser-gateway/gateway"
	"browser-gateway/gateway/setup/hosts"
)

func (a *cli) setupSkillCommand() *cobra.Command {
	var show, remove bool
	command := &cobra.Command{
		Use: "skill [HOST...]", Short: "Teach a coding agent this command line", ValidArgs: hosts.Names(),
		Long: "Install a short SKILL.md where a host looks for your skills. With no HOST, do so for each that is on this machine.",
		RunE: func(_ *cobra.Command, names []string) error {
			if show {
				fmt.Fprint(a.stdout, hosts.Skill)
				return nil
			}
			return a.setupSkill(names, remove)
		},
	}
	command.Flags().BoolVar(&show, "print", false, "print the skill, and change nothing")
	command.Flags().BoolVar(&remove, "remove", false, "delete it; with no HOST, from every host")
	a.jsonFlag(command)
	command.MarkFlagsMutuallyExclusive("print", "remove")
	command.MarkFlagsMutuallyExclusive("print", "json")
	return command
}

func (a *cli) setupSkill(names []string, remove bool) error {
	chosen, err := a.chooseSkillHosts(names, remove)
	if err != nil {
		return err
	}
	edit, said := hosts.Host.AddSkill, map[bool]string{true: "written to %s", false: "already in %s"}
	if remove {
		edit, said = hosts.Host.RemoveSkill, map[bool]string{true: "deleted %s", false: "there is no %s"}
	}
	var findings []finding
	for _, host := range chosen {
		changed, err := edit(host)
		findings = append(findings, findingOf(host.Name, fmt.Sprintf(said[changed], host.SkillFile()), err))
	}
	if _, err := exec.LookPath(gateway.Name); err != nil && !remove {
		findings = append(findings, finding{Name: "PATH", State: stateWarning, Detail: "the skill runs " + gateway.Name + ", which is not on PATH"})
	}
	a.report(findings)
	return nil
}

// chooseSkillHosts takes those that are on this machine if none is named, or else the two folders that most hosts read.
func (a *cli) chooseSkillHosts(names []string, remove bool) ([]hosts.Host, error) {
	if a.cfgErr != nil {
		return nil, a.cfgErr
	} else if len(names) > 0 {
		return hosts.Select(a.cfg, names)
	}
	chosen := slices.DeleteFunc(hosts.All(a.cfg), func(h hosts.Host) bool { return h.SkillFile() == "" || !remove && !h.Present() })
	if len(chosen) == 0 {
		return hosts.Select(a.cfg, []string{"claude-code", "codex"})
	}
	return chosen, nil
}
