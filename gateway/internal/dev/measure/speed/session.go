package speed

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"time"

	"browser-gateway/engines/subprocess/proc"
	"browser-gateway/gateway/internal/dev/measure/rig"
)

type args = rig.Args

// session is one running server. After the first failure its calls do nothing, so a task reads as a plain script.
type session struct {
	*contestant
	ctx     context.Context
	client  *rig.Client
	spec    proc.Spec
	site    *site
	home    string
	spawned time.Time

	calls, bytes int
	err          error
}

func (s *session) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

func (s *session) call(tool string, arguments args) string {
	if s.err != nil {
		return ""
	}
	text, isError, err := s.client.Call(s.ctx, tool, arguments)
	if s.fail(err); isError {
		s.fail(fmt.Errorf("%s: %.300s", tool, text))
	}
	return s.seen(text)
}

// seen counts a text that the agent had to take in.
func (s *session) seen(text string) string {
	s.calls++
	s.bytes += len(text)
	return text
}

func (s *session) expect(text string, wanted ...string) {
	for _, words := range wanted {
		if !strings.Contains(text, words) {
			s.fail(fmt.Errorf("%q is not in the reply, which ends %q", words, text[max(0, len(text)-200):]))
		}
	}
}

// confirm looks at the page again if an action's reply does not show the outcome, as an agent must.
func (s *session) confirm(reply, outcome string) {
	if !strings.Contains(reply, outcome) {
		s.expect(s.look(s), outcome)
	}
}

// refOf reads a control's ref off a snapshot.
func (s *session) refOf(snapshot, role, name string) string {
	for line := range strings.Lines(snapshot) {
		if strings.Contains(line, role) && strings.Contains(line, `"`+name+`"`) {
			if ref := firstGroup(s.ref, line); ref != "" {
				return ref
			}
		}
	}
	s.fail(fmt.Errorf("the snapshot has no ref for the %s %q", role, name))
	return ""
}

func firstGroup(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

// figures are what a task measured, by unit.
type figures map[string]float64

// timed begins once the server's processes are idle, so that no task pays for the one before.
func (s *session) timed(work func()) figures {
	awaitIdle()
	s.calls, s.bytes = 0, 0
	began := time.Now()
	work()
	return figures{"ms": millisecondsSince(began), "calls": float64(s.calls), "bytes": float64(s.bytes)}
}

func millisecondsSince(t time.Time) float64 { return time.Since(t).Seconds() * 1000 }
