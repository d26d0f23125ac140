package webai

import (
	"context"
	"slices"
	"strings"

	"browser-gateway/engines"
	"browser-gateway/engines/browser"
)

// choice is an entry of a menu, by any of its labels.
type choice struct {
	Menu   string   `json:"menu"`
	Labels []string `json:"labels"`

	tried []string // the menu's selectors
}

func (s site) choiceOf(isFeature bool, labels ...string) choice {
	labels = slices.DeleteFunc(labels, func(label string) bool { return label == "" })
	if isFeature {
		return choice{"feature_menu", labels, s.Selectors.FeatureMenu}
	}
	return choice{"model_menu", labels, s.Selectors.ModelMenu}
}

// choose picks an entry of a menu, and wants the page to show that it is chosen.
func (s site) choose(ctx context.Context, c choice) error {
	if already, err := s.soon(ctx, 0, "isChosen", c); already || err != nil {
		return err
	}
	open := func() error {
		if err := s.mark(ctx, c.Menu, c.tried); err != nil {
			return err
		}
		return s.clickMarked(ctx)
	}
	if err := open(); err != nil {
		return err
	}
	picked, entries, err := s.pick(ctx, c)
	var chosen bool
	if err == nil && picked {
		if chosen, err = s.soon(ctx, s.patience()/8, "isChosen", c); err == nil && !chosen && s.closeMenu(ctx) == nil && open() == nil {
			chosen, err = s.soon(ctx, s.patience()/8, "isChosen", c) // some menus show it only by a tick
		}
	}
	if err == nil {
		err = s.closeMenu(ctx)
	}
	if err != nil || chosen {
		return err
	}
	return engines.Errorf(CodeNotSelected, "%q could not be selected, so nothing was sent; the menu has", c.Labels[0]).Quoting(strings.Join(entries, "; ")).
		WithHint("the account's plan may lack it; if it has been renamed, give its label in %s", s.file)
}

// pick works an open menu: a list, a list behind a submenu, or a slider.
func (s site) pick(ctx context.Context, c choice) (picked bool, entries []string, err error) {
	for range len(s.ModelSlider) + 2 {
		var way string // an entry or a submenu to click, or the key that moves a slider; it is marked
		if _, err = until(ctx, s.patience()/2, func() (bool, error) {
			err := s.ask(ctx, "markWay", c, &way)
			return way != "", err
		}); err == nil {
			err = s.ask(ctx, "entries", nil, &entries)
		}
		switch {
		case err != nil || way == "" || way == "there":
			return way == "there", entries, err
		case way == "entry":
			return true, entries, s.clickMarked(ctx)
		case way == "submenu":
			err = s.clickMarked(ctx)
		default:
			_, err = s.tab.Do(ctx, browser.Step{Do: "press", Target: markedTarget, Value: way})
		}
		if err != nil {
			break
		}
	}
	return false, entries, err
}

// closeMenu closes a submenu too.
func (s site) closeMenu(ctx context.Context) error {
	for range 2 {
		var entries []string
		if err := s.ask(ctx, "entries", nil, &entries); err != nil || len(entries) == 0 {
			return err
		}
		if _, err := s.tab.Do(ctx, browser.Step{Do: "press", Value: "Escape"}); err != nil {
			return err
		}
	}
	return nil
}
