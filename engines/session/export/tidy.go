package export

import (
	"slices"
	"strings"

	"browser-gateway/engines/browser/journal"
	"browser-gateway/engines/browser/step"
)

// tidied leaves out what was only trial and error.
func tidied(all []journal.Entry) (kept []journal.Entry) {
	skipWaits := false
	lastLoad, abandoned := -1, false // where in kept the page was last opened; whether all since has only been refused
	for i, e := range all {
		switch {
		case !e.IsAction() && skipWaits:
			continue
		case isRefused(e) && isMadeGood(e, all[i+1:]):
			skipWaits, abandoned = true, lastLoad >= 0 && !slices.ContainsFunc(kept[lastLoad:], isLasting)
			continue
		case e.Focused && !needsFocus(all[i+1:]):
			continue
		}
		skipWaits = false
		if isLoad(e) && lastLoad >= 0 && reopens(e, kept[lastLoad], kept[len(kept)-1]) && (abandoned || lastLoad == len(kept)-1) {
			kept, abandoned = kept[:lastLoad+1], false
			kept[lastLoad].Appeared, kept[lastLoad].Seen = e.Appeared, e.Seen
			continue
		}
		if last := len(kept) - 1; e.Do == "fill" && last >= 0 && kept[last].Do == "fill" && kept[last].Target == e.Target && !kept[last].Wrote() {
			kept = kept[:last]
		}
		if abandoned = abandoned && !isLasting(e); isLoad(e) {
			lastLoad, abandoned = len(kept), false
		}
		kept = append(kept, e)
	}
	return kept
}

func isLoad(e journal.Entry) bool { return e.Has(step.Navigates | step.Reloads) }

// isLasting reports whether a step did something that opening the page again does not undo.
func isLasting(e journal.Entry) bool {
	return e.Wrote() || e.Has(step.Configures|step.ManagesTabs)
}

// reopens reports whether a load opens the page that an earlier one did.
func reopens(e, earlier, previous journal.Entry) bool {
	if e.Has(step.Reloads) {
		return previous.URL == earlier.URL
	}
	return e.Value == earlier.Value
}

func isRefused(e journal.Entry) bool {
	return !e.Wrote() && slices.ContainsFunc(e.Requests, func(r journal.Request) bool { return r.Writes })
}

// isMadeGood reports whether a later step got through to where this one was refused.
func isMadeGood(refused journal.Entry, later []journal.Entry) bool {
	return slices.ContainsFunc(later, func(e journal.Entry) bool {
		return slices.ContainsFunc(e.Requests, func(r journal.Request) bool {
			return r.Succeeded() && slices.ContainsFunc(refused.Requests, func(old journal.Request) bool { return old.Endpoint == r.Endpoint })
		})
	})
}

// needsFocus reports whether the next action goes to whatever has the focus.
func needsFocus(later []journal.Entry) bool {
	at := slices.IndexFunc(later, func(e journal.Entry) bool { return e.IsAction() })
	return at >= 0 && strings.TrimSpace(later[at].Target) == ""
}
