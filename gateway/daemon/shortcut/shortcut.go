// Package shortcut hands a script's `act` to the background process before the rest of the program has been initialised,
// which takes longer than a click does. Go initialises a package as soon as its imports are, so this one must keep to a few.
package shortcut

import (
	"context"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/term"

	"browser-gateway/config"
	"browser-gateway/gateway/daemon"
)

// Command is a command line with its settings. The process hands back one that it cannot read by itself.
type Command struct {
	Args   []string `json:",omitempty"` // those of act
	Config config.Portable
}

// ErrLost is why the process gave no ending to the command. The program must then report that, and not run it again.
var ErrLost error

func init() { //nolint:gochecknoinits // its whole purpose is to come before the others
	if len(os.Args) > 2 && os.Args[1] == "act" && suits(os.Args[2:]) {
		send(os.Args[2:])
	}
}

// suits is false where a person is watching, and where an argument names a file, which only this process could tell.
func suits(args []string) bool {
	return slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--session") }) &&
		!term.IsTerminal(int(os.Stdout.Fd())) && !term.IsTerminal(int(os.Stderr.Fd())) &&
		!slices.ContainsFunc(args, func(arg string) bool {
			_, err := os.Stat(arg)
			return err == nil
		})
}

// send exits if the process runs the command.
func send(args []string) {
	cfg, err := config.FromEnvironment()
	if err != nil || cfg.NoDaemon.On() || cfg.Warnings != nil {
		return
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	client, err := daemon.Connect(ctx, cfg)
	if err == nil {
		var ending daemon.Ending
		if ending, ErrLost = client.Run(ctx, Command{args, cfg.Portable()}, daemon.Streams{Stdout: os.Stdout, Stderr: os.Stderr}); ErrLost == nil && !ending.HandBack {
			os.Exit(ending.Exit)
		}
		client.Close()
	}
	stop()
}
