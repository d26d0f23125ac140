package browser

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"browser-gateway/engines"
)

func (w *window) openTabs() []*tab {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.tabs)
}

func (r *run) tabs(ctx context.Context, s Step) (outcome, error) {
	command, operand := s.TabCommand()
	switch command {
	case "", "list":
		return r.report(r.tabList()), nil
	case "new":
		return r.openTab(ctx, operand)
	case "close":
		return r.closeTab(ctx, cmp.Or(operand, r.tab.id))
	}
	t, err := r.tabNamed(command)
	if err != nil {
		return outcome{}, err
	}
	r.use(t)
	return outcome{effect: navigated, detail: "now in tab " + t.id}, t.awaitNavigation(ctx, state{}, r.sink)
}

// openTab goes to a new tab, and on to the address if there is one. A refused address opens no tab.
func (r *run) openTab(ctx context.Context, address string) (outcome, error) {
	w := r.session.window
	if len(w.openTabs()) >= maxTabs {
		return outcome{}, engines.Errorf(engines.CodeBusy, "the session has %d tabs, which is the limit", maxTabs).WithHint("close one first")
	}
	if address != "" {
		u, err := r.destination(ctx, address)
		if err != nil {
			return outcome{}, err
		}
		address = u.String()
	}
	t, err := w.newTab(ctx)
	if err != nil {
		return outcome{}, err
	}
	r.use(t)
	if address == "" {
		return outcome{effect: poppedUp, detail: "now in tab " + t.id}, nil
	}
	o, err := r.navigate(ctx, Step{Value: address})
	o.detail = cmp.Or(o.detail, "now in tab "+t.id)
	return o, err
}

func (r *run) closeTab(ctx context.Context, id string) (outcome, error) {
	t, err := r.tabNamed(id)
	if err != nil {
		return outcome{}, err
	}
	t.driver.Close()
	t.window.awaitFor(ctx, maxCodeWait, func() bool { return t.gone != "" })
	detail := "closed tab " + t.id
	if t == r.tab {
		detail += r.fallBack()
	}
	return outcome{effect: changed, detail: detail}, nil
}

// TabInfo describes an open tab.
type TabInfo struct {
	ID, URL string
	Current bool
}

func (s *session) describeTabs() (all []TabInfo) {
	for _, t := range s.window.openTabs() {
		all = append(all, TabInfo{t.id, t.now().url, t == s.tab})
	}
	return all
}

// TabsOf lists a live session's tabs, as its latest call left them.
func (reg *Registry) TabsOf(name string) []TabInfo {
	reg.mu.Lock()
	defer reg.mu.Unlock()
	if s := reg.live[name]; s != nil && s.listed.Load() != nil {
		return *s.listed.Load()
	}
	return nil
}

func (r *run) tabList() string {
	var lines []string
	for _, t := range r.session.describeTabs() {
		line := t.ID + " " + t.URL
		if t.Current {
			line += " (current)"
		}
		lines = append(lines, line)
	}
	return cmp.Or(strings.Join(lines, "\n"), "no tabs")
}

func (r *run) tabNamed(id string) (*tab, error) {
	for _, t := range r.session.window.openTabs() {
		if t.id == id || t.id == "t"+id {
			return t, nil
		}
	}
	return nil, engines.Errorf(engines.CodeTargetMissing, "the session has no tab %.40q; it has", id).Quoting(r.tabList()).
		WithHint("give list, new, close or a tab's id")
}

// use makes a tab the one that the session's steps go to. Its page is then shown whole.
func (r *run) use(t *tab) {
	r.tab, r.session.tab, t.seen = t, t, nil
}

// fallBack leaves a tab that has closed, and says where to.
func (r *run) fallBack() string {
	open := r.session.window.openTabs()
	if len(open) == 0 {
		return ""
	}
	next := open[len(open)-1]
	if slices.Contains(open, r.tab.opener) {
		next = r.tab.opener
	}
	r.use(next)
	return "; now in tab " + next.id
}
