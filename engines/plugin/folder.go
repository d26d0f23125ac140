package plugin

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/gates"
	"browser-gateway/gates/safe"
)

const extension = ".json"

// Options is what plugins need of the gateway.
type Options struct {
	Config *config.Config
	Gates  *gates.Gates
	Guard  *gates.Guard

	// BuiltIn reports whether a name is taken by one of the gateway's own engines.
	BuiltIn func(name string) bool

	// Name and Version are how the gateway introduces itself.
	Name, Version string
}

// Folder is the plugins of ENGINES_DIR. It reads the disk at each need, so
// start-up costs nothing and an edited file takes effect with the next call.
type Folder struct {
	options Options

	mu      sync.Mutex
	keepers map[string]*keeper
	closed  bool
}

// New does no I/O.
func New(options Options) *Folder { return &Folder{options: options, keepers: map[string]*keeper{}} }

// Names are the plugins that a request can name, broken ones included.
func (f *Folder) Names() []string {
	names, _ := f.files() // Check reports a folder that cannot be read
	return slices.DeleteFunc(names, f.options.BuiltIn)
}

func (f *Folder) files() (names []string, err error) {
	entries, err := os.ReadDir(f.options.Config.EnginesDir)
	for _, entry := range entries {
		// Editors and macOS leave hidden companions beside a file.
		if name, ok := strings.CutSuffix(entry.Name(), extension); ok && entry.Name()[0] != '.' {
			names = append(names, name)
		}
	}
	return names, err
}

func (f *Folder) path(name string) string {
	return filepath.Join(f.options.Config.EnginesDir, name+extension)
}

// Engine reads the file of one of Names.
func (f *Folder) Engine(name string) (engines.Engine, error) {
	d, err := readDefinition(f.path(name))
	if err != nil {
		return nil, err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed {
		return nil, errClosing()
	}
	if f.keepers[name] == nil {
		f.keepers[name] = newKeeper()
	}
	return &engine{Options: f.options, definition: d, name: name, keeper: f.keepers[name]}, nil
}

// Close ends every plugin that runs.
func (f *Folder) Close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.closed = true
	var stopping sync.WaitGroup
	for _, k := range f.keepers {
		stopping.Go(safe.Func(k.close))
	}
	stopping.Wait()
}

// Status is what can be told of a plugin without starting it.
type Status struct {
	Detail string
	Err    error
}

// Check examines every file.
func (f *Folder) Check() []Status {
	names, err := f.files()
	if err != nil && !os.IsNotExist(err) {
		return []Status{{Err: engines.Errorf(engines.CodeInvalidConfig, "%v", err).
			WithHint("set %sENGINES_DIR to a folder that you can read", config.Prefix)}}
	}
	statuses := make([]Status, len(names))
	for i, name := range names {
		statuses[i].Detail, statuses[i].Err = f.check(name)
	}
	return statuses
}

func (f *Folder) check(name string) (string, error) {
	if f.options.BuiltIn(name) {
		return "", engines.Errorf(engines.CodeInvalidConfig, "%s is ignored, since %s is a built-in engine", f.path(name), name).
			WithHint("rename the file")
	}
	d, err := readDefinition(f.path(name))
	if err != nil {
		return "", err
	}
	program, _ := d.argv()
	if program, err = exec.LookPath(program); err != nil {
		return "", d.unstartable(err)
	}
	var tools []string
	for _, tool := range slices.Sorted(maps.Keys(d.tools)) {
		if err := d.checkGateName(tool); err != nil {
			return "", err
		}
		tools = append(tools, tool+gateNote(f.options.Gates, d.tools[tool]))
	}
	return fmt.Sprintf("%s: %s, for %s", name, program, strings.Join(tools, ", ")), nil
}

func (d *definition) unstartable(cause error) error {
	return engines.Errorf(engines.CodeEngineUnavailable, "the command in %s cannot be started: %v", d.path, cause).
		WithHint("install the program, or give its whole path as command and its arguments as args")
}
