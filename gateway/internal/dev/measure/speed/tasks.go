package speed

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
)

// task is one piece of work. It checks its outcome, and gives a row for each of its units.
type task struct {
	name, what string
	units      []string
	do         func(*session) figures
}

// The first two are timed from the spawn, each in a server of its own. The rest run in the second server, once it is warm.
var tasks = []task{
	{"start", "spawn, to the tools being listed", []string{"ms", "tools_count", "tools_bytes"}, listTools},
	{"first_content", "spawn, to the first snapshot", []string{"ms"}, firstContent},
	{"rss", "memory when warm, without Chromium", []string{"mb"}, func(*session) figures { return figures{"mb": ownMegabytes()} }},
	{"total", "memory when warm, with Chromium (PSS)", []string{"mb"}, total},
	{"navigate", "navigate and snapshot", []string{"ms", "bytes"}, navigate},
	{"click", "click, and see the change", []string{"ms"}, click},
	{"fill", "fill a field", []string{"ms"}, fill},
	{"form", "an unseen form of five fields", []string{"calls", "ms", "bytes"}, form},
	{"read", "read a static page", []string{"ms", "bytes"}, read},
	{"busy", "a page's own work: 5,000 timers and 10,000 nodes", []string{"ms"}, busy},
	{"portal", "a crowded page of 6,000 elements, to its end", []string{"ms", "bytes"}, portal},
	{"long", "snapshot 350 KB of text, cut or not", []string{"ms", "bytes"}, long},
	{"long_whole", "that page to its end", []string{"ms"}, longWhole},
	{shellTask, "from the shell: click, and see the change", []string{"ms"}, shellClick},
}

const shellTask = "shell_click"

// enters reports whether the contestant does the task of a row.
func (c *contestant) enters(row string) bool {
	return c.shell != nil || !strings.HasPrefix(row, shellTask)
}

var warmUp = []func(*session) figures{click, form, read}

// row names a figure. A unit of two words is a name already.
func (t task) row(unit string) string {
	if strings.Contains(unit, "_") {
		return unit
	}
	return t.name + "_" + unit
}

func listTools(s *session) figures {
	tools, err := s.client.Tools(s.ctx)
	ms := millisecondsSince(s.spawned)
	if s.fail(err); len(tools) == 0 {
		s.fail(errors.New("no tool is listed"))
	}
	// Servers differ in what they escape, which a model never sees.
	var listing []any
	raw, _ := json.Marshal(tools) // they were just parsed
	s.fail(json.Unmarshal(raw, &listing))
	var plain strings.Builder
	encoder := json.NewEncoder(&plain)
	encoder.SetEscapeHTML(false)
	s.fail(encoder.Encode(listing))
	return figures{"ms": ms, "tools_count": float64(len(tools)), "tools_bytes": float64(len(strings.TrimSpace(plain.String())))}
}

func firstContent(s *session) figures {
	v := s.site.next("/shop")
	s.expect(s.visit(s, v.url), v.first, v.last)
	return figures{"ms": millisecondsSince(s.spawned)}
}

// load times a way to get a page's text, which must be whole.
func load(s *session, way func(*session, string) string, path string, wanted ...string) figures {
	if way == nil {
		way = s.visit
	}
	v, text := s.site.next(path), ""
	took := s.timed(func() { text = way(s, v.url) })
	s.expect(text, append(wanted, v.first, v.last)...)
	return took
}

func headings(count int) (all []string) {
	for n := range count {
		all = append(all, heading(n+1))
	}
	return all
}

func navigate(s *session) figures {
	return load(s, s.visit, "/shop", `"Put in my cart"`, `"Engraving"`)
}

func read(s *session) figures { return load(s, s.read, "/article", headings(articleSections)...) }

func longWhole(s *session) figures { return load(s, s.visitWhole, "/long", headings(longSections)...) }

func long(s *session) figures {
	v, text := s.site.next("/long"), ""
	took := s.timed(func() { text = s.visit(s, v.url) })
	if strings.Contains(text, v.last) {
		s.expect(text, append(headings(longSections), v.first)...)
	} else {
		s.expect(text, v.first, heading(1), "cursor") // a cut must say how to go on
	}
	return took
}

func click(s *session) figures {
	v := s.site.next("/shop")
	button := s.refOf(s.visit(s, v.url), "button", "Put in my cart")
	return s.timed(func() { s.confirm(s.click(s, button), "Now in the cart: "+v.number) })
}

func fill(s *session) figures {
	v := s.site.next("/shop")
	input := s.refOf(s.visit(s, v.url), "textbox", "Engraving")
	took := s.timed(func() { s.fill(s, input, "With love "+v.number) })
	s.expect(s.look(s), "WITH LOVE "+v.number)
	return took
}

func form(s *session) figures {
	v, survey := s.site.next("/form"), s.survey
	if survey == nil {
		survey = s.visit
	}
	took := s.timed(func() {
		snapshot, fields := survey(s, v.url), slices.Clone(formFields)
		for i, f := range fields {
			fields[i].ref = s.refOf(snapshot, f.role, f.label)
		}
		s.confirm(s.submit(s, fields, s.refOf(snapshot, "button", "Send parcel")), "code is "+v.number)
	})
	s.fail(s.site.checkPost(v))
	return took
}

func total(*session) figures {
	awaitIdle()
	return figures{"mb": totalMegabytes()}
}

func portal(s *session) figures {
	return load(s, s.visitWhole, "/portal", offer(1), offer(portalOffers))
}

// busy goes by the page's own clock, so it shows what a server's injected script costs the page.
func busy(s *session) figures {
	v := s.site.next("/busy")
	button := s.refOf(s.visit(s, v.url), "button", "Sort the mail")
	awaitIdle()
	s.click(s, button)
	ms, err := s.site.awaitWork(v)
	s.fail(err)
	return figures{"ms": ms}
}
