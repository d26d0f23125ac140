package audit

import (
	"fmt"
	"net/http"
	"slices"

	"browser-gateway/engines"
	"browser-gateway/evidence/claims"
)

// source is one URL, with the sentences that cite it.
type source struct {
	url        string
	statements []string
	fragments  []string    // that links to it have
	place      map[int]int // from a sentence's index to its statement's

	outcomes   []claims.Outcome // of the statements judged so far
	lost       map[string]bool  // the fragments that name no section
	done       bool
	kept       *engines.Output // for a session to record
	failure    *engines.Error  // a timeout until it is done
	httpStatus int             // may be read only once it is done
}

// fault is the finding that the source itself deserves, or "".
func (s *source) fault() FindingKind {
	switch {
	case s.failure == nil:
		return ""
	case !s.done:
		return Unchecked
	case s.httpStatus == http.StatusNotFound || s.httpStatus == http.StatusGone,
		engines.HasCode(s.failure, engines.CodeHostNotFound, engines.CodeConnectionFailed, engines.CodeRedirectLoop,
			engines.CodeSoft404, engines.CodeInvalidURL, engines.CodeFileUnreadable):
		return DeadLink
	}
	return Unchecked
}

func (s *source) outcome(sentence int) claims.Outcome {
	at := s.place[sentence]
	if at < len(s.outcomes) {
		return s.outcomes[at]
	}
	return claims.Abstain(s.statements[at:at+1], "Time ran out before this claim was checked.", "Call again with a larger timeout_ms.")[0]
}

// tally is an audit in progress.
type tally struct {
	document
	cited   int
	sources []*source
	byURL   map[string]*source
	denials map[int]bool // the sentences that claim an absence with no scope
}

func newTally(d document) *tally {
	t := &tally{document: d, byURL: map[string]*source{}, denials: map[int]bool{}}
	for i, one := range d.sentences {
		t.denials[i] = one.deniesWithoutScope()
		if len(one.links) > 0 {
			t.cited++
		}
		for _, l := range one.links {
			s := t.source(l)
			if _, known := s.place[i]; !known {
				s.place[i], s.statements = len(s.statements), append(s.statements, one.text)
			}
		}
	}
	for _, l := range d.loose {
		t.source(l)
	}
	return t
}

func (t *tally) source(l link) *source {
	s := t.byURL[l.url]
	if s == nil {
		s = &source{url: l.url, place: map[int]int{}, failure: engines.Timeout()}
		t.byURL[l.url], t.sources = s, append(t.sources, s)
	}
	if l.fragment != "" {
		s.fragments = append(s.fragments, l.fragment)
	}
	return s
}

func (t *tally) progress() string {
	done, judged, checks := 0, 0, 0
	for _, s := range t.sources {
		if s.done {
			done++
		}
		judged, checks = judged+len(s.outcomes), checks+len(s.statements)
	}
	return fmt.Sprintf("%d of %d citations, %d of %d sources", judged, checks, done, len(t.sources))
}

// audit is the result as it would stand if the deadline came now.
func (t *tally) audit() Audit {
	a := Audit{Sources: len(t.sources), Counts: map[FindingKind]int{}}
	for i := range t.sentences {
		t.addSentence(&a, i)
	}
	reported := map[link]bool{}
	for _, one := range t.sentences {
		t.addFaults(&a, one.links, reported)
	}
	t.addFaults(&a, t.loose, reported)
	for _, s := range t.sources {
		if s.failure == nil {
			a.SourcesRead++
		}
		if s.kept != nil {
			a.sources = append(a.sources, engines.Source{Output: *s.kept, Outcomes: s.outcomes})
		}
	}
	slices.SortStableFunc(a.Findings, func(x, y Finding) int { return x.Line - y.Line })
	for _, f := range a.Findings {
		a.Counts[f.Kind]++
	}
	return a
}

func (t *tally) addFaults(a *Audit, links []link, reported map[link]bool) {
	for _, l := range links {
		switch s := t.byURL[l.url]; {
		case reported[l]:
		case s.failure != nil:
			a.Findings = append(a.Findings, Finding{Kind: s.fault(), Line: l.line, URL: l.url, Code: s.failure.Code, Detail: s.failure.Message})
		case s.lost[l.fragment]:
			a.Findings = append(a.Findings, Finding{
				Kind: MissingSection, Line: l.line, URL: l.url + "#" + l.fragment, Code: engines.CodeSectionNotFound, Detail: "the page has no such section",
			})
		}
		reported[l] = true
	}
}

func (t *tally) addSentence(a *Audit, i int) {
	one := t.sentences[i]
	finding := Finding{Line: one.line, Statement: one.text}
	add := func(kind FindingKind, detail string) {
		finding.Kind, finding.Detail = kind, detail
		a.Findings = append(a.Findings, finding)
	}
	if len(one.unresolved) > 0 {
		add(Unresolved, "A citation mark has no entry with a link in the list of sources.")
	}
	if len(one.links) > 0 {
		outcome, decider := t.decide(i)
		outcome.ClaimID = fmt.Sprintf("c%d", len(a.Outcomes)+1)
		a.Outcomes = append(a.Outcomes, outcome)
		a.Cited = append(a.Cited, Cited{ClaimID: outcome.ClaimID, Line: one.line, URL: decider.url})
		finding.ClaimID, finding.URL = outcome.ClaimID, decider.url
		mayYetSupport := slices.ContainsFunc(one.links, func(l link) bool { return t.byURL[l.url].fault() == Unchecked })
		switch {
		case outcome.Verdict == claims.Supported:
			return
		case outcome.Verdict == claims.Contradicted:
			add(Contradicted, outcome.VerdictExplanation)
		case decider.failure == nil && !mayYetSupport:
			add(Unsupported, outcome.VerdictExplanation)
		}
	} else if one.asserts() && one.unresolved == nil {
		add(Uncited, "")
	}
	if t.denials[i] {
		add(UnscopedAbsence, "Say where and when you looked.")
	}
}

// decide gives a sentence the most telling of its outcomes. Any one source may support it.
func (t *tally) decide(i int) (claims.Outcome, *source) {
	links := t.sentences[i].links
	outcomes := make([]claims.Outcome, len(links))
	for n, l := range links {
		outcomes[n] = t.byURL[l.url].outcome(i)
	}
	best, against := claims.Best(outcomes)
	if against > 0 && outcomes[best].Verdict == claims.Supported {
		outcomes[best].NeedReview("This source supports it, but another that it cites contradicts it.",
			"Compare the sources, and cite only those that agree.")
	}
	return outcomes[best], t.byURL[links[best].url]
}
