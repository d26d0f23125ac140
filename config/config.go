// Package config turns the environment into a typed Config. It is the only
// package that reads the environment, and its doc tags are the source of the
// manual's table of variables.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/caarlos0/env/v11"

	"browser-gateway/config/home"
)

// Prefix starts the name of every variable of our own.
const Prefix = "BROWSER_GATEWAY_"

// Ceilings that neither a variable nor an argument can raise.
const (
	MaxTimeout = 10 * time.Minute
	MaxChars   = 200_000
)

// Config is all that the operator can set.
type Config struct {
	AllowCustomScript Switch `env:"BROWSER_GATEWAY_ALLOW_CUSTOM_SCRIPT" default:"off" doc:"Allows scripts, eval, and javascript: and data: URLs, in any engine."`
	AllowSessionAuth  Switch `env:"BROWSER_GATEWAY_ALLOW_SESSION_AUTH" default:"off" doc:"Allows your own profile or browser, typing credentials, and signed-in services."`
	AllowRiskyActions Switch `env:"BROWSER_GATEWAY_ALLOW_RISKY_ACTIONS" default:"off" doc:"Allows controls that pay, transfer or delete an account, and adapters that write."`

	AllowThirdPartyReader Switch     `env:"BROWSER_GATEWAY_ALLOW_THIRD_PARTY_READER" default:"off" doc:"Allows sending the URL of a public page that blocks us to a reader service."`
	ReaderURL             ServiceURL `env:"BROWSER_GATEWAY_READER_URL" envDefault:"https://r.jina.ai/" doc:"That service. The page's URL is added to its path, or escaped to its query if it has one."`

	AllowPrivateHosts Hosts   `env:"BROWSER_GATEWAY_ALLOW_PRIVATE_HOSTS" default:"off" doc:"Private addresses that may be reached: a list of host, host:port or CIDR. 1 means loopback and all private ranges; localhost covers 127.0.0.1 and ::1. Link-local and metadata addresses never open."`
	DevHosts          Hosts   `env:"BROWSER_GATEWAY_DEV_HOSTS" default:"none" doc:"Your own app, in the same list form. On these hosts alone, in temporary profiles: reachable, with eval, passwords, risky controls and self-signed certificates allowed, and nothing cached."`
	Domains           Domains `env:"BROWSER_GATEWAY_DOMAINS" default:"any" doc:"Allowlist of sites, subdomains included, for every request and redirect. A page's own images and scripts are exempt."`
	FilesDir          string  `env:"BROWSER_GATEWAY_FILES_DIR" default:"none" doc:"The only folder that file: URLs and uploads may read."`

	Home      string `env:"BROWSER_GATEWAY_HOME" default:"~/.browser-gateway-mcp" doc:"Where stored data lives."`
	OutputDir string `env:"BROWSER_GATEWAY_OUTPUT_DIR" default:"output under HOME" doc:"Where screenshots, PDFs and downloads land."`
	CacheDir  string `env:"BROWSER_GATEWAY_CACHE_DIR" default:"browser-gateway in the user cache" doc:"Holds what setup installs."`
	LogFile   string `env:"BROWSER_GATEWAY_LOG_FILE" default:"warnings on stderr" doc:"A file that gets a line for every call."`

	AdaptersDir string     `env:"BROWSER_GATEWAY_ADAPTERS_DIR" default:"adapters under HOME" doc:"Holds your own adapters: a file SITE/COMMAND.yaml for each."`
	BBSitesDir  string     `env:"BB_SITES_DIR" default:"none" doc:"Holds bb-sites adapters, a file PLATFORM/COMMAND.js for each, to run in the built-in browser."`
	SearXNGURL  ServiceURL `env:"BROWSER_GATEWAY_SEARXNG_URL" default:"none" doc:"A SearXNG instance, which search asks first."`
	Contact     Contact    `env:"BROWSER_GATEWAY_CONTACT" default:"none" doc:"Your email address or URL, for the User-Agent that APIs get. Wikimedia and others allow more requests with one."`
	EnginesDir  string     `env:"BROWSER_GATEWAY_ENGINES_DIR" default:"engines under HOME" doc:"Holds plugins: a file NAME.json for each MCP server to use as an engine."`

	Chrome string `env:"BROWSER_GATEWAY_CHROME" default:"found" doc:"Path or name of Chromium, Chrome or Edge."`
	Headed Switch `env:"BROWSER_GATEWAY_HEADED" default:"off" doc:"Show the browser's window."`

	CDPURL        Endpoint `env:"BROWSER_GATEWAY_CDP_URL" default:"none" doc:"The http or ws address of a Chromium that is already running, to use instead of starting one."`
	GridURL       Endpoint `env:"BROWSER_GATEWAY_GRID_URL" default:"none" doc:"The http address of a Selenium Grid, to take a Chrome from instead of starting one."`
	PlaywrightURL Endpoint `env:"BROWSER_GATEWAY_PLAYWRIGHT_URL" default:"none" doc:"The ws address of a Playwright server, which then starts the Chromium of the playwright engine."`

	Firefox            string `env:"BROWSER_GATEWAY_FIREFOX" default:"found" doc:"Path or name of a stock Firefox, for Playwright to drive. If set, reading also tries it, or Camoufox, on a challenge that stops Chromium."`
	Python             string `env:"BROWSER_GATEWAY_PYTHON" default:"the one from setup, else python3" doc:"Path or name of the Python that runs script_content."`
	PlaywrightBrowsers string `env:"PLAYWRIGHT_BROWSERS_PATH" default:"Playwright's own" doc:"The folder of Playwright's own builds of Firefox and WebKit."`

	PinchTabBin   string `env:"PINCHTAB_BIN" envDefault:"pinchtab" doc:"Path or name of PinchTab."`
	BBBrowserBin  string `env:"BB_BROWSER_BIN" envDefault:"bb-browser" doc:"Path or name of bb-browser."`
	AgentReachBin string `env:"AGENT_REACH_BIN" envDefault:"agent-reach" doc:"Path or name of Agent Reach."`

	GrounderURL     ServiceURL `env:"BROWSER_GATEWAY_GROUNDER_URL" default:"none" doc:"A Florence grounding service, which see= targets ask before OCR. It is sent screenshots."`
	VerifierCommand Command    `env:"BROWSER_GATEWAY_VERIFIER_COMMAND" default:"none" doc:"A program, with its arguments, that gives a second opinion on verdicts."`
	Model           string     `env:"BROWSER_GATEWAY_MODEL" default:"the installed default, else rules alone" doc:"The entailment model: off, a name on Hugging Face, or a folder."`

	Tools        List    `env:"BROWSER_GATEWAY_TOOLS" envDefault:"default" doc:"The tools to list: tool names and sets, added together."`
	StrictCompat Switch  `env:"BROWSER_GATEWAY_STRICT_COMPAT" default:"off" doc:"Have the compatibility sets behave as the servers that they replace, where that differs from our own way: see Migrating."`
	Timeout      Timeout `env:"BROWSER_GATEWAY_TIMEOUT" default:"30000, or the engine's own" doc:"Default of timeout_ms: milliseconds, or a duration such as 45s."`
	SessionIdle  Idle    `env:"BROWSER_GATEWAY_SESSION_IDLE" default:"30m" doc:"How long an unused session keeps its tabs, as a duration."`
	NoDaemon     Switch  `env:"BROWSER_GATEWAY_NO_DAEMON" default:"off" doc:"Start no background process for --session: each command opens the stored page again."`
	MaxChars     Chars   `env:"BROWSER_GATEWAY_MAX_CHARS" envDefault:"10000" doc:"Default of max_chars."`

	HTTPTokens Tokens `env:"BROWSER_GATEWAY_HTTP_TOKEN" default:"made at start" doc:"The bearer tokens of mcp --http, with commas between: one for each caller."`

	Proxy   Proxy
	Secrets []Secret
	Headers []Header

	// TypedFiles are those that the operator named at the command line. They may be read wherever they are.
	TypedFiles []string

	// WorkDir is the operator's working folder, where that is not the process's own.
	WorkDir string

	// Warnings tell of settings that were survivable but are probably mistakes.
	Warnings []string

	environ map[string]string
}

// Error is a variable whose value cannot be used.
type Error struct {
	Variable string
	Cause    error
}

func (e *Error) Error() string { return e.Variable + ": " + e.Cause.Error() }
func (e *Error) Unwrap() error { return e.Cause }

// FromEnvironment loads the configuration of this process.
func FromEnvironment() (*Config, error) { return Load(env.ToMap(os.Environ())) }

// Load parses environ. A bad value is an *Error rather than a silent default,
// because several variables limit what may be reached.
func Load(environ map[string]string) (*Config, error) {
	c := &Config{environ: map[string]string{}}
	for name, value := range environ {
		if value != "" { // hosts' settings forms send blank fields as empty variables
			c.environ[name] = value
		}
	}
	if err := env.ParseWithOptions(c, env.Options{Environment: c.environ}); err != nil {
		if bad, ok := errors.AsType[env.ParseError](err); ok {
			return nil, &Error{Variable: variableOf(bad.Name), Cause: bad.Err}
		}
		return nil, fmt.Errorf("reading the environment: %w", err)
	}
	var err error
	if c.Secrets, err = parseSecrets(c.environ); err != nil {
		return nil, err
	}
	if err := c.parseHeaders(); err != nil {
		return nil, err
	}
	if err := c.Proxy.complete(c.environ); err != nil {
		return nil, err
	}
	if err := c.checkEndpoints(); err != nil {
		return nil, err
	}
	if err := c.resolveFolders(); err != nil {
		return nil, err
	}
	c.Warnings = c.oddities()
	return c, nil
}

// paths are the settings that name a file or folder, by their variables.
func (c *Config) paths() map[string]*string {
	return map[string]*string{
		Prefix + "HOME": &c.Home, Prefix + "OUTPUT_DIR": &c.OutputDir, Prefix + "CACHE_DIR": &c.CacheDir, Prefix + "LOG_FILE": &c.LogFile,
		Prefix + "ADAPTERS_DIR": &c.AdaptersDir, Prefix + "ENGINES_DIR": &c.EnginesDir, Prefix + "FILES_DIR": &c.FilesDir, "BB_SITES_DIR": &c.BBSitesDir,
	}
}

func (c *Config) resolveFolders() error {
	// Without a home folder the defaults fall back to the temporary one.
	userHome, _ := os.UserHomeDir()
	userCache, _ := os.UserCacheDir()
	userHome = cmp.Or(userHome, os.TempDir())

	c.Home = cmp.Or(c.Home, filepath.Join(userHome, ".browser-gateway-mcp"))
	c.OutputDir = cmp.Or(c.OutputDir, home.Output.In(c.Home))
	c.AdaptersDir = cmp.Or(c.AdaptersDir, home.Adapters.In(c.Home))
	c.EnginesDir = cmp.Or(c.EnginesDir, home.Plugins.In(c.Home))
	c.CacheDir = cmp.Or(c.CacheDir, filepath.Join(cmp.Or(userCache, os.TempDir()), "browser-gateway"))
	for _, path := range c.paths() {
		// MCP hosts pass variables without a shell, so nothing has expanded "~".
		if rest, ok := strings.CutPrefix(*path, "~/"); ok {
			*path = filepath.Join(userHome, rest)
		}
		if absolute, err := filepath.Abs(*path); err == nil && *path != "" {
			*path = absolute
		}
	}
	if c.FilesDir != "" {
		if info, err := os.Stat(c.FilesDir); err != nil || !info.IsDir() {
			return &Error{Prefix + "FILES_DIR", fmt.Errorf("%q is not a folder; create it or unset the variable", c.FilesDir)}
		}
	}
	return nil
}
