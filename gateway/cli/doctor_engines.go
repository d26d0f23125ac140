package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/sourcegraph/conc/iter"

	"browser-gateway/config"
	"browser-gateway/engines/external"
	"browser-gateway/gates"
)

const versionPatience = 10 * time.Second

// outsidePrograms has a line for each. They are optional, so one that is missing is only a warning.
func (a *cli) outsidePrograms(ctx context.Context) []finding {
	ctx, stop := context.WithTimeout(ctx, versionPatience)
	defer stop()
	return iter.Map(external.Programs(a.cfg), func(program *external.Program) finding {
		version, err := program.Version(ctx)
		found := findingOf(program.Engine, version+program.Caveat, err)
		if err != nil {
			found.State = stateWarning
		}
		return found
	})
}

// nameEngines says, on each line that shows whether an engine can work, which engine that is and how its gate stands.
func (a *cli) nameEngines(findings []finding) []finding {
	rows := map[string]struct {
		engine string
		gate   gates.Capability
		guards string
	}{
		"read":       {"fetch", "", ""},
		"chromium":   {"cdp", gates.CustomScript, "eval"},
		"playwright": {"playwright", gates.CustomScript, "eval"},
		"python":     {"script", gates.CustomScript, "every call"},
		"pinchtab":   {"pinchtab", gates.CustomScript, "eval"},
		"bb":         {"bb", gates.RiskyActions, "adapters that write"},
		"reach":      {"reach", gates.SessionAuth, "every call"},
	}
	for i := range findings {
		row, isEngine := rows[findings[i].Name]
		switch {
		case !isEngine:
			continue
		case row.gate == "":
			findings[i].Gate = "none"
		case gates.New(a.cfg).Open(row.gate):
			findings[i].Gate = "open for " + row.guards
		default:
			findings[i].Gate = fmt.Sprintf("closed for %s; %sALLOW_%s=1 opens it", row.guards, config.Prefix, strings.ToUpper(string(row.gate)))
		}
		findings[i].Engine = row.engine
	}
	return findings
}
