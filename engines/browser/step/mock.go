package step

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"browser-gateway/engines"
	"browser-gateway/engines/sentence"
)

const maxMockDelay = time.Minute

// Mock is what a mock step does to the requests that it matches. One field is set, and Body goes with Status.
type Mock struct {
	Status int
	Body   string
	Abort  bool
	Delay  time.Duration
	Off    bool
}

// ParseMock reads a mock step's value.
func ParseMock(value string) (Mock, error) {
	word, rest, _ := strings.Cut(strings.TrimSpace(value), " ")
	word, rest = strings.ToLower(word), strings.TrimSpace(rest)
	status, _ := strconv.Atoi(word)
	delay, isTime := Step{Value: rest}.Duration()
	switch {
	case status >= 200 && status <= 599:
		return Mock{Status: status, Body: rest}, nil
	case (word == "abort" || word == "off") && rest == "":
		return Mock{Abort: word == "abort", Off: word == "off"}, nil
	case word == "delay" && isTime && delay > 0 && delay <= maxMockDelay:
		return Mock{Delay: delay}, nil
	}
	return Mock{}, engines.Invalid("mock cannot take %.60q", value).
		WithHint("give a status from 200 to 599 with any body after it, abort, delay with up to %d milliseconds, or off", maxMockDelay.Milliseconds())
}

func checkMock(value string) error {
	_, err := ParseMock(value)
	return err
}

func parseMock(rest string) (target, value string, whole bool) {
	if rest == "off" {
		return "*", rest, true
	}
	target, value, whole = strings.Cut(rest, " ")
	return sentence.Unquote(target), sentence.Unquote(strings.TrimPrefix(strings.TrimSpace(value), "with ")), whole
}

// URLPattern matches a whole URL, in which * is anything. It may leave out the query, and begin with the host or the path.
func URLPattern(pattern string) *regexp.Regexp {
	body := strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(pattern, "*")), `\*`, ".*")
	start := `^(\w+://([^/]+/)?)?`
	if strings.HasPrefix(pattern, "/") {
		start = `^\w+://[^/]+`
	}
	return regexp.MustCompile(start + body + `(\?.*)?$`)
}
