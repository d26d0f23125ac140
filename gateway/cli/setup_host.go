package cli

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/gateway"
	"browser-gateway/gateway/setup/hosts"
)

type hostOptions struct {
	name, file    string
	env           []string
	print, remove bool
}

func (a *cli) setupHostCommand() *cobra.Command {
	var o hostOptions
	command := &cobra.Command{
		Use: "host HOST...", Short: "Add the gateway to an MCP host", ValidArgs: hosts.Names(),
		Long: "Add this program to an MCP host's settings, for all your projects. The rest of the file stays as it is.\n" +
			"The hosts are " + strings.Join(hosts.Names(), ", ") + ".",
		RunE: func(command *cobra.Command, names []string) error { return a.setupHosts(command.Context(), names, o) },
	}
	flags := command.Flags()
	flags.BoolVar(&o.print, "print", false, "print the entry, and change nothing")
	flags.BoolVar(&o.remove, "remove", false, "take the entry out; with no HOST, out of every host")
	flags.StringArrayVar(&o.env, "env", nil, "a variable for the server, as `NAME=VALUE` (may be repeated)")
	flags.StringVar(&o.name, "name", "browser", "the entry's name")
	flags.StringVar(&o.file, "file", "", "edit this file instead, such as a project's")
	a.jsonFlag(command)
	for _, pair := range [][]string{{"print", "remove"}, {"print", "json"}, {"env", "remove"}} {
		command.MarkFlagsMutuallyExclusive(pair...)
	}
	return command
}

func (a *cli) setupHosts(ctx context.Context, names []string, o hostOptions) error {
	chosen, err := a.chooseHosts(names, o)
	if err != nil {
		return err
	}
	entry, err := a.hostEntry(o)
	if err != nil {
		return err
	}
	if o.print {
		for _, host := range chosen {
			text, err := host.Print(entry)
			if err != nil {
				return err
			}
			fmt.Fprintf(a.stderr, "For %s, in %s:\n", host.Name, host.File)
			fmt.Fprint(a.stdout, text)
		}
		return nil
	}
	edit, said := hosts.Host.Add, map[bool]string{true: "written to %s; restart the host", false: "already in %s"}
	if o.remove {
		edit, said = hosts.Host.Remove, map[bool]string{true: "removed from %s", false: "not in %s"}
	}
	var findings []finding
	for _, host := range chosen {
		changed, err := edit(host, entry)
		findings = append(findings, findingOf(host.Name, fmt.Sprintf(said[changed], host.File), err))
	}
	if a.report(findings); !o.remove {
		a.offerBaseModel(ctx)
	}
	return nil
}

func (a *cli) chooseHosts(names []string, o hostOptions) ([]hosts.Host, error) {
	switch {
	case a.cfgErr != nil:
		return nil, a.cfgErr
	case o.file != "" && len(names) != 1:
		return nil, engines.Invalid("--file needs one host, whose format the file has").WithHint("name one of %s", strings.Join(hosts.Names(), ", "))
	case len(names) == 0 && o.remove:
		return hosts.All(a.cfg), nil
	case len(names) == 0:
		return nil, engines.Invalid("no host is named").WithHint("name some of %s", strings.Join(hosts.Names(), ", "))
	}
	chosen, err := hosts.Select(a.cfg, names)
	if err == nil && o.file != "" {
		chosen[0].File, err = filepath.Abs(o.file)
	}
	return chosen, err
}

func (a *cli) hostEntry(o hostOptions) (hosts.Entry, error) {
	entry := hosts.Entry{Name: o.name, Env: map[string]string{}}
	plain := regexp.MustCompile(`^[\w-]{1,64}$`)
	if !plain.MatchString(o.name) {
		return entry, engines.Invalid("%.70q cannot be an entry's name", o.name).WithHint("use at most 64 letters, digits, - and _")
	}
	for _, pair := range o.env {
		name, value, ok := strings.Cut(pair, "=")
		if !ok || !plain.MatchString(name) {
			return entry, engines.Invalid("--env %.70q is not NAME=VALUE", name).WithHint("write it as --env %sDEV_HOSTS=localhost", config.Prefix)
		}
		entry.Env[name] = value
	}
	// A bad value would stop the server later, where the host hides why.
	given, err := config.Load(entry.Env)
	if err != nil {
		return entry, err
	}
	for _, warning := range given.Warnings {
		fmt.Fprintln(a.stderr, "warning:", warning)
	}
	entry.Command, err = lastingPath()
	if err == nil && !o.remove && strings.Contains(filepath.ToSlash(entry.Command), "/go-build") {
		err = engines.Invalid("this copy is one that `go run` will delete").WithHint("run `go install .`, then the installed %s", gateway.Name)
	}
	return entry, err
}

// lastingPath is where this program is. A link on PATH is preferred, since it outlives an update.
func lastingPath() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	linked, _ := exec.LookPath(gateway.Name) // then Stat fails
	found, _ := os.Stat(linked)
	if own, _ := os.Stat(self); filepath.IsAbs(linked) && os.SameFile(found, own) {
		return linked, nil
	}
	return self, nil
}
