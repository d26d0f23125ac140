package config

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// Portable is a Config on its way to another process, which has a working folder and a PATH of its own.
type Portable struct {
	Environ      map[string]string
	WorkDir      string
	Verifier     []string
	PrivateHosts []Host // with those that the operator typed
	TypedFiles   []string
}

// Portable makes every folder and named program absolute.
func (c *Config) Portable() Portable {
	p := Portable{Environ: maps.Clone(c.environ), Verifier: slices.Clone(c.VerifierCommand), PrivateHosts: c.AllowPrivateHosts, TypedFiles: c.TypedFiles}
	p.WorkDir, _ = os.Getwd() // nothing can be relative to a folder that is gone
	for variable, path := range c.paths() {
		p.Environ[variable] = *path
	}
	for variable, program := range map[string]string{"CHROME": c.Chrome, "FIREFOX": c.Firefox, "PYTHON": c.Python} {
		p.Environ[Prefix+variable] = absoluteProgram(program)
	}
	if len(p.Verifier) > 0 {
		p.Verifier[0] = absoluteProgram(p.Verifier[0])
	}
	if _, err := os.Stat(c.Model); err == nil && !filepath.IsAbs(c.Model) {
		p.Environ[Prefix+"MODEL"] = filepath.Join(p.WorkDir, c.Model)
	}
	return p
}

// absoluteProgram leaves a program that is not found as it is, for whoever needs it to report.
func absoluteProgram(name string) string {
	if path, err := exec.LookPath(name); err == nil {
		if path, err = filepath.Abs(path); err == nil {
			return path
		}
	}
	return name
}

// Load gives the Config again.
func (p Portable) Load() (*Config, error) {
	c, err := Load(p.Environ)
	if err != nil {
		return nil, err
	}
	c.WorkDir, c.VerifierCommand, c.AllowPrivateHosts, c.TypedFiles = p.WorkDir, p.Verifier, p.PrivateHosts, p.TypedFiles
	return c, nil
}

// BrowserSettings are those that a running browser cannot change, by their variables.
func (c *Config) BrowserSettings() map[string]string {
	settings := map[string]string{}
	for _, name := range []string{"CHROME", "FIREFOX", "CDP_URL", "GRID_URL", "PLAYWRIGHT_URL", "CACHE_DIR", "OUTPUT_DIR", "DOMAINS"} {
		settings[Prefix+name] = c.Lookup(Prefix + name)
	}
	for _, name := range []string{"PLAYWRIGHT_BROWSERS_PATH", "TZ", "LANG", "LC_ALL"} {
		settings[name] = c.Lookup(name)
	}
	settings["HTTP_PROXY"], settings["HTTPS_PROXY"], settings["NO_PROXY"] = c.Proxy.HTTP, c.Proxy.HTTPS, c.Proxy.Except
	if settings[Prefix+"HEADED"] = ""; c.Headed.On() {
		settings[Prefix+"HEADED"] = "on " + c.Lookup("DISPLAY") + c.Lookup("WAYLAND_DISPLAY")
	}
	return settings
}
