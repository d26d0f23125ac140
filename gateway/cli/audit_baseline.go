package cli

import (
	"context"
	"os"
	"path/filepath"

	"browser-gateway/engines"
	"browser-gateway/engines/audit"
	"browser-gateway/gateway/reply"
)

// openBaseline refuses a file that is no baseline even to update it, since it may be something else of the user's.
func (r *auditRun) openBaseline() (err error) {
	_, missing := os.Stat(r.baselinePath)
	switch {
	case r.baselinePath == "" && r.updateBaseline:
		return engines.Invalid("--update-baseline has no file to write").WithHint("add --baseline FILE")
	case r.baselinePath == "":
	case filepath.Clean(r.baselinePath) == filepath.Clean(r.htmlPath):
		return engines.Invalid("--html would overwrite the baseline").WithHint("give the report another name")
	case missing != nil && r.updateBaseline:
		r.baseline = audit.NewBaseline(r.baselinePath)
	default:
		if r.baseline, err = audit.ReadBaseline(r.baselinePath); err != nil {
			return engines.Invalid("the baseline cannot be read: %v", err).WithHint("mend it, or write a new one with --update-baseline")
		}
	}
	return nil
}

func (r *auditRun) applyBaseline(name string, result *reply.Result) {
	found := auditOf(result)
	if r.baseline == nil || found == nil {
		return
	}
	if r.updateBaseline && result.Error == nil {
		r.baseline.Update(name, found)
	}
	r.baseline.Apply(name, found)
}

func (r *auditRun) writeBaseline(ctx context.Context) error {
	if !r.updateBaseline || ctx.Err() != nil {
		return nil
	}
	if err := r.baseline.Write(); err != nil {
		return engines.Invalid("the baseline was not written: %v", err).WithHint("give --baseline a file in a folder that you may write to")
	}
	r.screen(r.stderr).line("wrote %s", inert(r.baselinePath))
	return nil
}
