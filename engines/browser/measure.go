package browser

import (
	"context"
	"strings"

	"browser-gateway/engines"
)

const maxProperties = 50

// inspect gives the box and styles of an element, or of the page. It neither scrolls nor focuses.
func (r *run) inspect(ctx context.Context, s Step) (outcome, error) {
	properties := strings.FieldsFunc(s.Value, func(c rune) bool { return c == ',' || c == ' ' })
	if len(properties) > maxProperties {
		return outcome{}, engines.Invalid("inspect takes at most %d properties", maxProperties).WithHint("ask for fewer")
	}
	q, err := parseTarget(s.Target)
	if err != nil {
		return outcome{}, err
	}
	var measured struct{ Lines, Unknown []string }
	err = r.pollUntilActionable(ctx, share(ctx, targetTimeout), func() (err error) {
		var e element
		if s.Target != "" {
			e, err = r.resolve(ctx, q)
		}
		if err == nil {
			err = r.tab.ask(ctx, e.frame, "measure", map[string]any{"ref": e.ref, "properties": properties}, &measured)
		}
		return explainRefusal(q, err)
	})
	if err == nil && len(measured.Unknown) > 0 {
		err = engines.Invalid("this is no CSS property").Quoting(strings.Join(measured.Unknown, ", ")).
			WithHint(`spell it as a style sheet does; if it is part of the target's name, put that in quotes`)
	}
	if err != nil {
		return outcome{}, err
	}
	return r.report(strings.Join(measured.Lines, "\n")), nil
}
