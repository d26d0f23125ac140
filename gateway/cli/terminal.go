package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/term"
)

// style is an ANSI attribute.
type style int

const (
	bold   style = 1
	dim    style = 2
	red    style = 31
	green  style = 32
	yellow style = 33
)

// screen writes for people, in colour only on a terminal.
type screen struct {
	io.Writer
	colour bool
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func (a *cli) screen(file *os.File) screen {
	plain := a.cfg == nil || a.cfg.Lookup("NO_COLOR") != "" || a.cfg.Lookup("TERM") == "dumb"
	return screen{file, !plain && isTerminal(file)}
}

// styled marks up text, which may come from a page.
func (s screen) styled(how style, text string) string {
	if !s.colour {
		return inert(text)
	}
	return fmt.Sprintf("\x1b[%dm%s\x1b[0m", how, inert(text))
}

func (s screen) line(format string, values ...any) { fmt.Fprintf(s, format+"\n", values...) }

// inert drops the control characters with which a page could drive the terminal.
func inert(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}

// showProgress keeps one line of a terminal up to date, until erase is called.
func (a *cli) showProgress() (report func(string), erase func()) {
	s := a.screen(a.stderr)
	if !s.colour {
		return nil, func() {}
	}
	var mu sync.Mutex
	erased := false
	show := func(message string, last bool) {
		mu.Lock()
		defer mu.Unlock()
		if !erased {
			fmt.Fprint(s, "\r\x1b[K", s.styled(dim, fmt.Sprintf("%.70s", message)))
		}
		erased = erased || last
	}
	return func(message string) { show(message, false) }, func() { show("", true) }
}

// erasing is a writer that first takes the progress line away.
type erasing struct {
	io.Writer
	erase func()
}

func (e erasing) Write(data []byte) (int, error) {
	e.erase()
	return e.Writer.Write(data)
}
