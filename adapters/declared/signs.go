package declared

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"browser-gateway/adapters"
	"browser-gateway/engines"
	"browser-gateway/gates"
)

// answer is a reply with its content, which is nil when that is not of the declared format.
type answer struct {
	*engines.Document
	root     node
	redactor *gates.Redactor
}

// holds tests a reply, or with no status an entry of its list.
func (c *condition) holds(status int, n node, raw []byte) bool {
	switch {
	case c.Status != 0 && c.Status != status:
		return false
	case n == nil:
		return c.At == "" && c.Missing == "" && containsFold(string(raw), c.Contains)
	case c.Missing != "" && n.value(c.Missing, false).Type != gjson.Null:
		return false
	case c.At == "":
		return c.Contains == "" || containsFold(n.text(), c.Contains)
	}
	value := n.value(c.At, false)
	return value.Type != gjson.Null && (c.Is == nil || value.String() == *c.Is) && containsFold(value.String(), c.Contains)
}

func containsFold(text, part string) bool {
	return strings.Contains(strings.ToLower(text), strings.ToLower(part))
}

func failureWords(code engines.Code) *engines.Error {
	switch code {
	case engines.CodeRateLimited:
		return engines.Errorf(code, "the site is limiting requests").WithHint("call again later, or use another source")
	case engines.CodeChallenge:
		return engines.Errorf(code, "the site answered with a bot check").WithHint("use another source")
	case engines.CodeLoginRequired:
		return engines.Errorf(code, "the site gives this only to those who are signed in").WithHint("use another source")
	case engines.CodeInvalidRequest:
		return engines.Errorf(code, "the site did not accept the arguments").WithHint("correct args; command=describe explains them")
	case engines.CodeHTTPStatus:
		return engines.Errorf(code, "the site reported an error").WithHint("check args, or call again later")
	}
	return nil
}

// declaredError is the first of the adapter's own errors that the reply fits.
func (s *signs) declaredError(got answer) error {
	for _, f := range s.Errors {
		if !f.holds(got.Status, got.root, got.Body) {
			continue
		}
		err := failureWords(f.Code)
		err.Hint = cmp.Or(f.Hint, err.Hint)
		if f.Message != "" && got.root != nil {
			err.Quote = got.redactor.Clip(got.root.value(f.Message, false).String(), quotedChars)
		}
		return err
	}
	return nil
}

const quotedChars = 300

// whyEmpty explains a reply that gave no record. A wall is never taken for no results, and nor is a reply of a new shape.
func (s *signs) whyEmpty(ctx context.Context, got answer, otherwise *engines.Error) error {
	p, _ := got.Page(ctx) // a reply with no text can still be refused by its status
	refusal := engines.AsError(engines.Refusal(p, got.Status, got.Header))
	isNone := slices.ContainsFunc(s.None, func(c condition) bool {
		return (refusal == nil || c.Status != 0) && c.holds(got.Status, got.root, got.Body)
	})
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case isNone && (refusal == nil || refusal.Code == engines.CodeHTTPStatus):
		return adapters.NoResults()
	case refusal == nil:
		return otherwise
	case refusal.Code == engines.CodeHTTPStatus && got.Status < http.StatusInternalServerError:
		refusal.Hint = "check args, or use another source"
	}
	if _, isJSON := got.root.(jsonNode); isJSON {
		refusal.Quote = got.redactor.Clip(got.root.value("@ugly", false).Raw, quotedChars)
	}
	return refusal
}
