package external

import (
	"context"
	"html"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"browser-gateway/engines"
)

var (
	pinchtabMovedOn  = regexp.MustCompile(`Error 409|Error 500.*Cannot find context`)
	pinchtabNoTarget = regexp.MustCompile(`(?i)Error 404|Error [45]00.*(selector|no element|element not found|\bref )`)
	pinchtabTimedOut = regexp.MustCompile(`(?i)Request failed.*(timeout|deadline exceeded)`)
	pinchtabDialog   = regexp.MustCompile(`(?i)dialog_blocked|blocked by a JavaScript dialog`)

	// The notice before the tag names it too, in mid-sentence.
	pinchtabWrapper = regexp.MustCompile(`(?m)^<untrusted_web_content[^>]*>`)
)

func (e *PinchTab) ask(ctx context.Context, partial engines.Sink, argv []string) (string, error) {
	out, err := e.run(ctx, partial, argv...)
	if err != nil || !out.failed {
		return out.stdout, err
	}
	failure := e.failure(out)
	says := func(words string) bool { return strings.Contains(failure.Quote, words) }
	switch {
	case pinchtabDialog.MatchString(failure.Quote):
		failure.Code, failure.Hint = engines.CodeDialogOpen, "answer it with the command dialog and accept or dismiss; do not repeat the action that opened it"
	case pinchtabTimedOut.MatchString(failure.Quote):
		failure.Code, failure.Hint = engines.CodeTimeout, "an action may have happened; if it opened a dialog, answer with the command dialog and accept or dismiss"
	case says("Request failed"):
		failure.Code, failure.Hint = engines.CodeEngineUnavailable, "its server is not running; the command nav starts it, as does `pinchtab server -b`"
	case says("Error 401"):
		failure.Code, failure.Hint = engines.CodeEngineUnavailable, "set PINCHTAB_TOKEN to the server's token"
	case says("Error 403"):
		failure.Code, failure.Hint = engines.CodeCapabilityUnsupported, "PinchTab's own settings forbid it: see security.allowedDomains and security.allowEvaluate"
	case argv[0] == "eval" && says("Error 500"):
		failure.Code, failure.Hint = engines.CodeScriptError, "correct the expression and call again"
	case pinchtabNoTarget.MatchString(failure.Quote):
		failure.Code, failure.Hint = engines.CodeTargetMissing, "get fresh refs with the command snap"
	}
	return "", failure
}

// refusalByTitle tells an error page or a challenge by its title, since PinchTab gives no HTTP status.
func refusalByTitle(ctx context.Context, at, title string) error {
	words := strings.ToLower(strings.NewReplacer("-", " ", ":", " ", "|", " ").Replace(title))
	words = strings.TrimPrefix(strings.Join(strings.Fields(words), " "), "error ")
	number, rest, _ := strings.Cut(words, " ")
	status, _ := strconv.Atoi(number)
	switch reason := strings.ToLower(http.StatusText(status)); {
	case words == "not found" || words == "page not found":
		status = http.StatusNotFound
	case status < http.StatusBadRequest || reason == "" || rest != "" && strings.TrimPrefix(rest, "page ") != reason:
		status = 0
	}
	document := engines.Document{URL: at, Header: http.Header{"Content-Type": {"text/html; charset=utf-8"}}, Body: []byte("<title>" + html.EscapeString(title) + "</title>")}
	p, err := document.Page(ctx)
	if err != nil {
		return err
	}
	if refusal := engines.AsError(engines.Refusal(p, status, nil)); refusal != nil {
		refusal.Message = "going by the page's title, " + refusal.Message
		return refusal
	}
	return nil
}

// unwrapped drops the notice and tags around a page's text, which would make an empty page look like content.
func unwrapped(said string) string {
	tag := pinchtabWrapper.FindStringIndex(said)
	end := strings.LastIndex(said, "</untrusted_web_content>")
	if tag == nil || end < tag[1] || strings.HasPrefix(said, "{") {
		return said
	}
	before, inside := said[:tag[0]], said[tag[1]:end]
	var heading string
	for line := range strings.Lines(before) {
		if strings.HasPrefix(line, "# ") && strings.Contains(line, " nodes") {
			heading = line
		}
	}
	return strings.TrimSpace(heading + strings.TrimSpace(inside))
}
