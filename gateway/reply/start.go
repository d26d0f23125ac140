package reply

import (
	"context"
	"slices"
	"strings"

	"browser-gateway/engines"
)

// CutStart is Cut for a page's text of which only the start has come. The cursor waits until complete has been given the whole.
// Complete is nil if the start is of no use alone, and the result must then be dropped.
func (c *Cursors) CutStart(result *Result, start Content, args engines.Args, budget Budget) (complete func(*Result, Content)) {
	if result.Status != engines.Succeeded {
		return nil
	}
	first := remainderOf(result, start, args)
	first.coming = make(chan struct{})
	c.cut(result, first, position{}, budget)
	if result.Truncated == nil || result.Truncated.Cursor == "" {
		return nil
	}
	result.Truncated.AtLeast = true
	given, warned := result.Content, slices.Clone(result.Warnings)

	return func(whole *Result, content Content) {
		defer close(first.coming)
		rest := remainderOf(whole, content, args)
		if len(rest.Sections) != 1 || !strings.HasPrefix(rest.Sections[0].Text.Body, given) {
			rest = &remainder{lost: true}
		}
		rest.id = first.id
		rest.warnings = slices.DeleteFunc(slices.Clone(whole.Warnings), func(warning *engines.Error) bool {
			return slices.ContainsFunc(warned, func(old *engines.Error) bool { return old.Code == warning.Code && old.Message == warning.Message })
		})
		_ = c.store.put(rest) // only a store on disk can fail, and a process that stays has none
	}
}

// whole is the remainder with this id, once all of it has come. It is nil if there is none.
func (c *Cursors) whole(ctx context.Context, id string) (*remainder, error) {
	rest := c.store.get(id)
	if rest != nil && rest.coming != nil {
		select {
		case <-rest.coming:
			rest = c.store.get(id)
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	if rest != nil && rest.lost {
		return nil, engines.Errorf(engines.CodeCursorExpired, "the page was replaced, or stopped answering, before its rest had been read").
			WithHint("repeat the first call without cursor")
	}
	return rest, nil
}
