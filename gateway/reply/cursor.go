package reply

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"browser-gateway/engines"
	"browser-gateway/evidence/page"
)

// A cursor is a remainder's random id, then two numbers for each section. It names
// a fixed position, so repeating a call repeats its reply.

const cursorIDLength = 13 // 65 bits

func (c *Cursors) cursorFor(rest *remainder, at position) (string, error) {
	if rest.id == "" {
		rest.id = strings.ToLower(rand.Text()[:cursorIDLength])
		if err := c.store.put(rest); err != nil {
			return "", err
		}
	}
	parts := []string{rest.id}
	for _, p := range at {
		parts = append(parts, strconv.FormatInt(int64(p.items), 36), strconv.FormatInt(int64(p.bytes), 36))
	}
	return strings.Join(parts, "-"), nil
}

func parseCursor(cursor string) (id string, at position, ok bool) {
	parts := strings.Split(strings.TrimSpace(cursor), "-")
	id, numbers := parts[0], parts[1:]
	if len(id) != cursorIDLength || strings.Trim(id, "abcdefghijklmnopqrstuvwxyz234567") != "" || len(numbers)%2 != 0 {
		return "", nil, false
	}
	for pair := range slices.Chunk(numbers, 2) {
		items, err1 := strconv.ParseUint(pair[0], 36, 31)
		bytes, err2 := strconv.ParseUint(pair[1], 36, 31)
		if err1 != nil || err2 != nil {
			return "", nil, false
		}
		at = append(at, offset{int(items), int(bytes)})
	}
	return id, at, true
}

// holds reports whether a cut could have ended at this position.
func (rest *remainder) holds(at position) bool {
	if len(at) != len(rest.Sections) {
		return false
	}
	for i, s := range rest.Sections {
		text := s.Text.Body
		if at[i].items > len(s.Items) {
			return false
		} else if at[i].items < len(s.Items) {
			text = string(s.Items[at[i].items])
		}
		if at[i].bytes > len(text) || at[i].bytes < len(text) && !utf8.RuneStart(text[at[i].bytes]) {
			return false
		}
	}
	return true
}

// digests stand for the arguments that chose the content.
func digests(args engines.Args) map[string]string {
	digests := map[string]string{}
	for _, argument := range engines.CommonArguments {
		if argument.Cursor == engines.CursorMatches && args.Has(argument.Name) {
			sum := sha256.Sum256(args[argument.Name])
			digests[argument.Name] = hex.EncodeToString(sum[:4])
		}
	}
	return digests
}

// checkChoices refuses to pass off the first call's content as that of another page or view.
func (rest *remainder) checkChoices(args engines.Args) error {
	choices := digests(args)
	for _, name := range slices.Sorted(maps.Keys(choices)) {
		switch {
		case choices[name] == rest.Asked[name]:
		case name == "view" && page.View(args.Text(name)) == page.Read && rest.Asked[name] == "":
		case name == "url" && !rest.Several && args.Text(name) == rest.Sections[0].URL:
		default:
			return engines.Invalid("the cursor continues a call with another %s", name).
				WithHint("leave out %s to go on, or cursor to start anew", name)
		}
	}
	return nil
}

// Resume goes on from the cut that the argument cursor names, without asking any engine again.
func (c *Cursors) Resume(ctx context.Context, args engines.Args, budget Budget) (*Result, error) {
	for _, name := range slices.Sorted(maps.Keys(args)) {
		argument, _ := engines.CommonArguments.Lookup(name)
		if argument.Cursor == engines.CursorRefuses && !args.Unset(name) {
			return nil, engines.Invalid("%s cannot be used with a cursor, which only continues an earlier reply", name).
				WithHint("leave out one of the two")
		}
	}
	var rest *remainder
	id, at, ok := parseCursor(args.Text("cursor"))
	if ok {
		var err error
		if rest, err = c.whole(ctx, id); err != nil {
			return nil, err
		}
	}
	if rest == nil || !rest.holds(at) {
		return nil, engines.Errorf(engines.CodeCursorExpired, "the cursor is unknown or has expired; one lasts %d minutes", int(remainderLifetime.Minutes())).
			WithHint("repeat the first call without cursor")
	}
	if err := rest.checkChoices(args); err != nil {
		return nil, err
	}

	result := &Result{Status: engines.Succeeded, Route: rest.Route, Warnings: slices.Clone(rest.warnings)}
	result.Route.Reason = "continues a cut reply"
	if rest.Several {
		for _, s := range rest.Sections {
			result.Pages = append(result.Pages, &Result{Status: s.Status, URL: s.URL})
		}
	} else {
		result.URL = rest.Sections[0].URL
		if status := rest.Sections[0].Status; status != engines.Succeeded {
			result.Warn(engines.Errorf(engines.CodePartial, "this continues a reply whose status was %s", status).
				WithHint("do not take it for the whole page"))
		}
	}
	c.cut(result, rest, at, budget)
	result.Pages = slices.DeleteFunc(result.Pages, func(one *Result) bool { return one.Content == "" && one.Items == nil })
	return result, nil
}
