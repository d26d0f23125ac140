package speed

import (
	"fmt"
	"strings"

	"browser-gateway/engines/subprocess/proc"
)

// shell is the commands that a contestant's own guide gives for each piece of work, without the program's name.
type shell struct {
	visit func(url string) [][]string
	click func(ref string) [][]string
	close [][]string // nil if closeTool ends what they start
}

// runCommands runs each to its end, as a shell would, and gives all that they print.
func (s *session) runCommands(commands [][]string) string {
	var printed strings.Builder
	for _, arguments := range commands {
		if s.err != nil {
			break
		}
		spec := s.spec
		spec.Args, spec.ExitsOnEOF = arguments, true // no watcher is started inside the timing
		result, err := proc.Run(s.ctx, spec)
		if s.fail(err); result.ExitCode != 0 {
			s.fail(fmt.Errorf("%q: %.300s", arguments, result.Stderr))
		}
		printed.WriteString(s.seen(string(result.Stdout)))
	}
	return printed.String()
}

// shellClick times the second click, since the first is also the first in its process.
func shellClick(s *session) (took figures) {
	defer s.runCommands(s.shell.close)
	for range 2 {
		v := s.site.next("/shop")
		button := s.refOf(s.runCommands(s.shell.visit(v.url)), "button", "Put in my cart")
		took = s.timed(func() { s.expect(s.runCommands(s.shell.click(button)), "Now in the cart: "+v.number) })
	}
	return took
}
