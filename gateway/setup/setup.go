// Package setup finds, installs and removes the outside programs that engines need.
// Each is a Component in a file of its own, listed in Components.
package setup

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/subprocess/proc"
)

// Component is one thing that setup installs and doctor checks.
type Component struct {
	Name    string
	Purpose string // completes "needed for …"
	Default bool   // setup installs it without being told to

	// Check says what is installed, or why it cannot be used. It changes nothing.
	Check func(context.Context, *config.Config) (found string, err error)
	// Install is called only after Check has failed.
	Install func(context.Context, *Installer) error
	// Cached gives the patterns of what Install leaves in the cache, even when it is killed.
	Cached func(*config.Config) []string
}

// Components is all that can be installed, in the order of installing.
func Components() []Component {
	return []Component{officialChromium().component(), playwrightDriver(), python(), pdfReader(), BaseModel(), largeModel(), multilingualModel(), tesseract()}
}

// Select resolves the names that a user typed. None means the defaults.
func Select(names []string) ([]Component, error) {
	var selected []Component
	var known []string
	for _, component := range Components() {
		known = append(known, component.Name)
		if slices.Contains(names, component.Name) || len(names) == 0 && component.Default {
			selected = append(selected, component)
		}
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, engines.Invalid("there is no component %.60q", name).
				WithHint("setup installs %s; see also `setup host` and `setup remove`", strings.Join(known, ", "))
		}
	}
	return selected, nil
}

// Installer is what an installation may use.
type Installer struct {
	Config *config.Config
	Log    io.Writer // gets each command, and all that it prints

	// Interactive says that a person is there to give sudo a password.
	Interactive bool
}

// Ensure installs a component unless it works already, and says what is there afterwards.
func (in *Installer) Ensure(ctx context.Context, component Component) (found string, err error) {
	if found, err := component.Check(ctx, in.Config); err == nil {
		return found, nil
	}
	if err := component.Install(ctx, in); err != nil {
		return "", err
	}
	return component.Check(ctx, in.Config)
}

func (in *Installer) say(format string, values ...any) { fmt.Fprintf(in.Log, format+"\n", values...) }

// run shows a command and runs it.
func (in *Installer) run(ctx context.Context, argv ...string) error {
	in.say("$ %s", strings.Join(argv, " "))
	return proc.Attach(ctx, proc.Spec{Path: argv[0], Args: argv[1:], Env: in.Config.InstallerEnv()}, in.Log)
}

func unavailable(format string, values ...any) *engines.Error {
	return engines.Errorf(engines.CodeEngineUnavailable, format, values...)
}

const stagingPrefix = ".installing-"

// stagingFor makes a folder beside the one to install, so that a rename can put it in place. The caller removes it.
func stagingFor(folder string) (string, error) {
	if err := os.MkdirAll(filepath.Dir(folder), 0o700); err != nil {
		return "", err
	}
	return os.MkdirTemp(filepath.Dir(folder), stagingPrefix)
}
