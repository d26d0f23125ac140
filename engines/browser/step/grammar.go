package step

import (
	"cmp"
	"regexp"
	"strings"

	"browser-gateway/engines"
	"browser-gateway/engines/sentence"
)

// Forms are the sentences that Parse knows.
const Forms = `click TARGET [holding KEYS]    also double_click, right_click
hover TARGET                   also check, uncheck, expand, submit
fill TARGET with TEXT
type TEXT [into TARGET]
select OPTION in TARGET
select_text [WORDS in] TARGET
press KEY [in TARGET]
upload FILE[, FILE] to TARGET
drag TARGET to TARGET
scroll up|down|top|bottom|PIXELS [in TARGET], or scroll to TARGET
wait MILLISECONDS, or wait [for] TEXT, or wait for target TARGET
wait_gone TARGET
expect TEXT, or expect target TARGET
screenshot [full | refs | TARGET]
navigate URL, back, forward, reload, paginate next|previous
dialog accept|dismiss|TEXT, tab list|new|close|ID, emulate WHAT, eval CODE, pdf
console [FILTER], network [FILTER | r12], clipboard
inspect [TARGET] [for CSS PROPERTIES]
mock URL-PATTERN with STATUS [BODY] | abort | delay MS | off`

var propertyList = regexp.MustCompile(`^(--[\w-]+|[a-z-]+)(\s*,\s*(--[\w-]+|[a-z-]+))*$`)

// parser reads the rest of a verb's sentence, and reports whether that had all its parts.
type parser func(rest string) (target, value string, whole bool)

// Parse reads a step written as a sentence. Quotes keep a word such as "with" inside its part.
func Parse(text string) (Step, error) {
	do, rest := verbOf(strings.TrimSpace(text))
	s, whole := Step{Do: do}, true
	switch v := Lookup(do); {
	case v.parse != nil:
		s.Target, s.Value, whole = v.parse(rest)
	case v.target == never || v.either:
		s.Value = sentence.Unquote(rest)
	default:
		s.Target = sentence.Unquote(rest)
	}
	if !whole {
		return s, engines.Invalid("cannot read the step %.100q", text).WithHint("write it as %s", formOf(do))
	}
	return s.Check()
}

// String is the step as a sentence, without any text that it would enter.
func (s Step) String() string {
	if s.Has(EntersText) {
		s.Value = "…"
	}
	return s.Sentence()
}

// Sentence is the whole step as a sentence. Parse does not give every step back from it.
func (s Step) Sentence() string {
	if s.Has(Waits) && s.Target != "" && s.Value == "" && Lookup(s.Do).parse != nil {
		s.Target = "target " + s.Target
	}
	if s.Target == "" || s.Value == "" {
		return strings.TrimSpace(s.Do + " " + s.Target + s.Value)
	}
	format := cmp.Or(Lookup(s.Do).format, "DO VALUE in TARGET")
	return strings.NewReplacer("DO", s.Do, "TARGET", s.Target, "VALUE", s.Value).Replace(format)
}

// HasVerb reports whether the text begins with a step's verb.
func HasVerb(text string) bool {
	do, _ := verbOf(strings.TrimSpace(text))
	_, known := verbs[do]
	return known
}

func verbOf(text string) (do, rest string) {
	for phrase, do := range map[string]string{
		"double click": "double_click", "double-click": "double_click", "click on": "click",
		"right click": "right_click", "right-click": "right_click",
		"go to": "navigate", "goto": "navigate", "open": "navigate", "go back": "back", "go forward": "forward",
	} {
		if len(text) >= len(phrase) && strings.EqualFold((text + " ")[:len(phrase)+1], phrase+" ") {
			return do, strings.TrimSpace(text[len(phrase):])
		}
	}
	do, rest, _ = strings.Cut(text, " ")
	return strings.ToLower(do), strings.TrimSpace(rest)
}

func targetFirst(words ...string) parser {
	return func(rest string) (string, string, bool) { return sentence.Cut(rest, sentence.First, words...) }
}

// eitherWay reads "VALUE in TARGET", or else the other way round, as fill has it.
func eitherWay(rest string, which sentence.Occurrence, words ...string) (target, value string, whole bool) {
	if value, target, whole = sentence.Cut(rest, which, words...); whole {
		return target, value, true
	}
	return sentence.Cut(rest, sentence.First, "with", "as", "=")
}

// parseClick takes "with" for "holding" only before keys that are nobody's name: "Sign in with Meta" is a button.
func parseClick(rest string) (target, value string, whole bool) {
	if target, value, whole = sentence.Cut(rest, sentence.Last, "holding"); whole && checkHeld(value) == nil {
		return target, value, true
	}
	target, value, whole = sentence.Cut(rest, sentence.Last, "with")
	if keys, err := ParseHeld(value); whole && err == nil && (len(keys) > 1 || keys[0] == "Shift" || keys[0] == "Control") {
		return target, value, true
	}
	return sentence.Unquote(rest), "", true
}

func parseSelectText(rest string) (target, value string, whole bool) {
	if value, target, whole = sentence.Cut(rest, sentence.Last, "in"); whole {
		return target, value, true
	}
	return value, "", true
}

func parseSelect(rest string) (target, value string, whole bool) {
	return eitherWay(rest, sentence.Last, "in", "from", "to", "into")
}

func parseUpload(rest string) (target, value string, whole bool) {
	return eitherWay(rest, sentence.First, "to", "into", "in")
}

func parseType(rest string) (target, value string, whole bool) {
	value, target, _ = sentence.Cut(rest, sentence.Last, "into")
	return target, value, true
}

func parsePress(rest string) (target, value string, whole bool) {
	value, target, _ = sentence.Cut(rest, sentence.First, "in", "on")
	return target, value, true
}

func parseScroll(rest string) (target, value string, whole bool) {
	rest, hasTo := strings.CutPrefix(rest, "to ")
	value, target, _ = sentence.Cut(rest, sentence.First, "in", "on")
	if hasTo && checkScroll(value) != nil {
		return sentence.Unquote(rest), "", true
	}
	return target, value, true
}

func parseCode(rest string) (target, value string, whole bool) { return "", rest, true }

func parseWait(rest string) (target, value string, whole bool) {
	rest, isTarget := strings.CutPrefix(strings.TrimPrefix(rest, "for "), "target ")
	if isTarget || strings.HasPrefix(rest, "css=") {
		return sentence.Unquote(rest), "", true
	}
	return "", sentence.Unquote(rest), true
}

// parseInspect takes "for" as its own only before what could be CSS properties: "Vote for Ada" is a button.
func parseInspect(rest string) (target, value string, whole bool) {
	target, value, whole = sentence.Cut(" "+rest, sentence.Last, "for")
	if whole && propertyList.MatchString(value) {
		return target, value, true
	}
	return sentence.Unquote(rest), "", true
}

func parseShot(rest string) (target, value string, whole bool) {
	if rest == "full" || rest == "refs" {
		return "", rest, true
	}
	return sentence.Unquote(rest), "", true
}

func formOf(do string) string {
	for line := range strings.Lines(Forms) {
		if strings.HasPrefix(line, do+" ") {
			return strings.TrimSpace(line)
		}
	}
	return do + " TARGET"
}
