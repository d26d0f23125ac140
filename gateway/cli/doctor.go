package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/gateway"
	"browser-gateway/gateway/app"
	"browser-gateway/gateway/demo"
	"browser-gateway/gateway/setup"
)

// finding is one line of doctor's or setup's report. Its JSON is published.
type finding struct {
	Name   string `json:"name"`
	State  string `json:"state"`
	Detail string `json:"detail"`
	Hint   string `json:"hint,omitempty"`
	Engine string `json:"engine,omitempty"` // that this line shows to work or not
	Gate   string `json:"gate,omitempty"`
}

const (
	stateOK      = "ok"
	stateWarning = "warning"
	stateFailed  = "failed"
)

func findingOf(name, detail string, err error) finding {
	if err == nil {
		return finding{Name: name, State: stateOK, Detail: detail}
	}
	failed := finding{Name: name, State: stateFailed, Detail: err.Error()}
	if problem := engines.AsError(err); problem.Code != engines.CodeEngineFailed { // whose hint is to run doctor
		failed.Hint = problem.Hint
	}
	return failed
}

func (a *cli) doctorCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "doctor", Short: "Check the settings and what is installed", Args: cobra.NoArgs,
		Long: "Check the settings and what is installed, then read two pages of a sample site on this machine.\n" +
			"It installs nothing, and exits with 1 if a check fails.",
		Run: func(command *cobra.Command, _ []string) { a.report(a.examine(command)) },
	}
	a.jsonFlag(command)
	return command
}

func (a *cli) examine(command *cobra.Command) []finding {
	ctx := command.Context()
	findings := []finding{findingOf("version", fmt.Sprintf("%s on %s/%s", gateway.Version(), runtime.GOOS, runtime.GOARCH), nil)}
	settings, err := a.describeSettings()
	if err != nil {
		return append(findings, findingOf("settings", "", worded(err, command)))
	}
	findings = append(findings, findingOf("settings", settings, nil))
	for _, warning := range a.cfg.Warnings {
		findings = append(findings, finding{Name: "settings", State: stateWarning, Detail: warning})
	}
	findings = append(findings, findingOf("home", a.cfg.Home, checkWritable(a.cfg.Home)), a.examineDaemon(ctx))

	working := []string{""} // trials that need no component
	for _, component := range setup.Components() {
		found, err := component.Check(ctx, a.cfg)
		result := findingOf(component.Name, found, err)
		// A browser that runs elsewhere needs none here, and could not reach the sample site.
		replaced := component.Name == "chromium" && a.cfg.ChromiumElsewhere() != ""
		if err == nil && !replaced {
			working = append(working, component.Name)
		} else if err != nil && (replaced || !component.Default) {
			result.State, result.Detail = stateWarning, "optional: "+result.Detail
		}
		findings = append(findings, result)
	}
	findings = append(findings, a.examineEndpoints(ctx)...)
	findings = append(findings, a.examinePlugins()...)
	for _, trial := range trials {
		if slices.Contains(working, trial.needs) {
			detail, err := a.try(ctx, trial)
			findings = append(findings, findingOf(trial.name, detail, err))
		}
	}
	return a.nameEngines(append(findings, a.outsidePrograms(ctx)...))
}

// describeSettings names the variables that are set. It leaves out their values, since reports get pasted in public.
func (a *cli) describeSettings() (string, error) {
	if a.cfgErr != nil {
		return "", a.cfgErr
	}
	g, err := app.New(a.cfg, app.Options{Stderr: a.stderr})
	if err != nil {
		return "", err
	}
	g.Close()
	var set []string
	for _, variable := range config.Variables() {
		if a.cfg.Lookup(variable.Name) != "" {
			set = append(set, strings.TrimPrefix(variable.Name, config.Prefix))
		}
	}
	if set == nil {
		return "the defaults: every permission is off", nil
	}
	return "set: " + strings.Join(set, ", "), nil
}

func checkWritable(folder string) error {
	err := os.MkdirAll(folder, 0o700)
	if err == nil {
		var probe string
		if probe, err = os.MkdirTemp(folder, "doctor-"); err == nil {
			return os.Remove(probe)
		}
	}
	return engines.Errorf(engines.CodeInvalidConfig, "%v", err).WithHint("set %sHOME to a folder that you can write to", config.Prefix)
}

// trial is a real call, which proves what finding a program does not.
type trial struct{ name, needs, page, browser, words string }

var trials = []trial{
	{"read", "", demo.PlainPage, "never", demo.PlainWords},
	{"render", "chromium", demo.ScriptPage, "required", demo.ScriptWords},
}

func (a *cli) try(ctx context.Context, t trial) (string, error) {
	site, err := demo.Serve()
	if err != nil {
		return "", err
	}
	defer site.Close()
	visitor := a.visitor()
	address := visitor.allow(site.URL + t.page)
	g, err := visitor.open(true)
	if err != nil {
		return "", err
	}
	defer g.Close()
	raw, _ := json.Marshal(arguments{"url": address, "browser": t.browser})
	start := time.Now()
	result := g.Call(ctx, gateway.Call{Tool: "browser_fetch"}, raw)
	if result.Error != nil {
		return "", result.Error
	}
	if !strings.Contains(result.Content, t.words) {
		return "", fmt.Errorf("the sample page's text did not come back: %s", result.Text())
	}
	return fmt.Sprintf("a sample page in %d ms", time.Since(start).Milliseconds()), nil
}

// report prints findings, and takes its exit code from them.
func (a *cli) report(findings []finding) {
	ok := !slices.ContainsFunc(findings, func(f finding) bool { return f.State == stateFailed })
	if !ok {
		a.exit = 1
	}
	out := a.screen(a.stdout)
	if a.asJSON {
		line, _ := json.Marshal(map[string]any{"ok": ok, "checks": findings})
		out.line("%s", line)
		return
	}
	marks := map[string]string{stateOK: out.styled(green, "✓"), stateWarning: out.styled(yellow, "!"), stateFailed: out.styled(red, "✗")}
	for _, f := range findings {
		out.line("%s %-10s %s", marks[f.State], f.Name, inert(f.Detail))
		if f.Engine != "" {
			out.line("%13sengine %s, gate: %s", "", f.Engine, f.Gate)
		}
		if f.Hint != "" {
			out.line("%13shint: %s", "", inert(f.Hint))
		}
	}
}
