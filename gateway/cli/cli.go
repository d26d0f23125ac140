// Package cli is the gateway's command line. Results go to stdout; progress and logs go to stderr.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/fetch"
	"browser-gateway/gateway"
	"browser-gateway/gateway/app"
	"browser-gateway/gateway/reply"
)

// cli is one run of the program.
type cli struct {
	stdin          io.ReadCloser
	stdout, stderr *os.File

	cfg          *config.Config
	cfgErr       error // commands that need the configuration report it
	documents    map[string]fetch.Opener
	items        func(screen, []json.RawMessage) // lays out a result's items, in place of a line of JSON each
	unsaved      bool
	startsDaemon bool // a call on a session starts the background process, if none is running
	shareSources bool
	asJSON       bool
	exit         int
}

// Main runs the command line and returns the exit code.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	a := &cli{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, documents: map[string]fetch.Opener{}}
	a.cfg, a.cfgErr = config.FromEnvironment()
	if command, err := a.root().ExecuteContextC(ctx); err != nil {
		a.print(reply.Failure(worded(err, command)))
	}
	return a.exit
}

func (a *cli) root() *cobra.Command {
	root := &cobra.Command{
		Use:           gateway.Name,
		Short:         "One MCP door to the web that does not bluff",
		Version:       gateway.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(a.mcpCommand(), a.readCommand(), a.verifyCommand(), a.auditCommand(), a.callCommand(), a.versionCommand())
	root.AddCommand(a.actCommand(), a.sessionCommand(), a.policyCommand(), a.loginCommand())
	root.AddCommand(a.searchCommand(), a.siteCommand(), a.taskCommand(), a.traceCommand(), a.webAICommand(), a.runwayCommand())
	root.AddCommand(a.demoCommand(), a.setupCommand(), a.doctorCommand(), a.daemonCommand())
	return root
}

// worded gives a code and a hint to the errors that come from outside the pipeline.
func worded(err error, command *cobra.Command) error {
	if bad, ok := errors.AsType[*config.Error](err); ok {
		return engines.Errorf(engines.CodeInvalidConfig, "%v", bad).WithHint("correct or unset %s", bad.Variable)
	}
	if engines.HasCode(err, engines.CodeEngineFailed) && !errors.As(err, new(*engines.Error)) {
		return engines.Invalid("%v", err).WithHint("see `%s --help`", command.CommandPath())
	}
	return err
}

// checkConfig refuses a bad setting, and tells of odd ones.
func (a *cli) checkConfig() error {
	if a.cfgErr != nil {
		return a.cfgErr
	}
	for _, warning := range a.cfg.Warnings {
		fmt.Fprintln(a.stderr, "warning:", warning)
	}
	a.cfg.Warnings = nil
	return nil
}

// open wires a gateway, which the caller closes.
func (a *cli) open(oneShot bool) (*app.Gateway, error) {
	if err := a.checkConfig(); err != nil {
		return nil, err
	}
	return app.New(a.cfg, app.Options{
		Stderr: a.stderr, OneShot: oneShot, Unsaved: a.unsaved, ShareSources: a.shareSources, Documents: a.documents,
	})
}

// call makes one call and prints its result.
func (a *cli) call(ctx context.Context, tool string, arguments any) error {
	raw, ok := arguments.(json.RawMessage)
	if !ok {
		raw, _ = json.Marshal(arguments) // flags hold only strings and numbers
	}
	if done, err := a.callDaemon(ctx, tool, raw); done {
		return err
	}
	g, err := a.open(true)
	if err != nil {
		return err
	}
	defer g.Close()
	progress, erase := a.showProgress()
	result := g.Call(ctx, gateway.Call{Tool: tool, Progress: progress}, raw)
	erase()
	a.print(a.offerWindow(ctx, g, tool, raw, result))
	return nil
}

func (a *cli) jsonFlag(command *cobra.Command) {
	command.Flags().BoolVar(&a.asJSON, "json", false, "print the result as JSON")
}

func (a *cli) versionCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "version", Short: "Print the version", Args: cobra.NoArgs,
		Run: func(*cobra.Command, []string) {
			if a.asJSON {
				fmt.Fprintf(a.stdout, "{\"version\":%q}\n", gateway.Version())
			} else {
				fmt.Fprintln(a.stdout, gateway.Name, gateway.Version())
			}
		},
	}
	a.jsonFlag(command)
	return command
}
