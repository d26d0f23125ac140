package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"time"

	"github.com/spf13/cobra"

	"browser-gateway/engines"
	"browser-gateway/engines/cookies"
)

const importTimeout = 2 * time.Minute

func (a *cli) loginCommand() *cobra.Command {
	var profile, state string
	command := &cobra.Command{
		Use:   "login (URL | --import FILE)",
		Short: "Sign in by hand, or import a sign-in, to a profile that agents can then use",
		Long:  "Open a window on a persistent profile, for you to sign in. Calls use it through the argument profile,\nonce BROWSER_GATEWAY_ALLOW_SESSION_AUTH is set. So must it be for --import.",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, operands []string) error {
			switch {
			case a.cfgErr != nil:
				return a.cfgErr
			case (state == "") == (len(operands) == 0):
				return errors.New("login needs either a URL or --import FILE")
			case state != "":
				return a.importLogin(command.Context(), profile, state)
			}
			u, err := engines.ParseURL(a.allow(operands[0]))
			if err != nil {
				return err
			}
			return a.login(command.Context(), profile, u)
		},
	}
	command.Flags().StringVar(&profile, "profile", "default", "the profile's name")
	command.Flags().StringVar(&state, "import", "", "load a Playwright storage state or a cookies.txt from this `FILE`, or - for stdin")
	return command
}

func (a *cli) login(ctx context.Context, profile string, u *url.URL) error {
	if !a.cfg.HasDisplay() {
		return engines.Errorf(engines.CodeEngineUnavailable, "login opens a window, and there is no display").
			WithHint("run it on a desktop, or over ssh -X")
	}
	g, err := a.open(true)
	if err != nil {
		return err
	}
	defer g.Close()
	ctx, done := context.WithCancel(ctx)
	defer done()
	err = g.Login(ctx, profile, u, func() {
		fmt.Fprintln(a.stderr, "Sign in, then quit the browser or press Enter here.")
		go func() {
			if _, err := bufio.NewReader(a.stdin).ReadString('\n'); err == nil {
				done()
			}
		}()
	})
	if err == nil {
		fmt.Fprintf(a.stdout, "The profile is saved. Use it with profile=%s and BROWSER_GATEWAY_ALLOW_SESSION_AUTH=1.\n", profile)
	}
	return err
}

func (a *cli) importLogin(ctx context.Context, profile, name string) error {
	state, err := a.readState(name)
	if err != nil {
		return engines.Invalid("%s cannot be imported: %v", name, err).WithHint("give a Playwright storage state, a cookies.txt, or a JSON list of cookies")
	}
	g, err := a.open(true)
	if err != nil {
		return err
	}
	defer g.Close()
	ctx, stop := context.WithTimeout(ctx, importTimeout)
	defer stop()
	imported, err := g.ImportLogin(ctx, profile, state)
	if err != nil {
		return engines.AsError(err)
	}
	if imported.Expired+imported.Refused > 0 {
		fmt.Fprintf(a.stderr, "warning: %d cookies had expired, and the browser refused %d\n", imported.Expired, imported.Refused)
	}
	if state.HasIndexedDB {
		fmt.Fprintln(a.stderr, "warning: its IndexedDB data was not imported")
	}
	fmt.Fprintf(a.stdout, "Imported %d cookies and the local storage of %d origins, for %s. Use them with profile=%s.\n",
		imported.Cookies, len(state.LocalStorage), inert(someOf(imported.Sites)), profile)
	return nil
}

func (a *cli) readState(name string) (*cookies.State, error) {
	var file io.Reader = a.stdin
	if name != "-" {
		opened, err := os.Open(name)
		if err != nil {
			return nil, errors.Unwrap(err)
		}
		defer opened.Close()
		file = opened
	}
	data, err := io.ReadAll(io.LimitReader(file, cookies.MaxStateBytes+1))
	if err != nil {
		return nil, err
	} else if len(data) > cookies.MaxStateBytes {
		return nil, fmt.Errorf("it is over the limit of %d MB", cookies.MaxStateBytes>>20)
	}
	return cookies.ParseState(data)
}
