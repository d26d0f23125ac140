package signals

import (
	"regexp"
	"strings"
	"unicode"
)

// Text steers an agent when it gives an order, and either speaks as the agent's principal, speaks to a machine,
// or sets the agent against its user. An order alone is what every manual is made of.

// wording is a pattern, with the cheap words that rule out nearly all text before it is tried.
type wording struct {
	cues    phrases
	pattern *regexp.Regexp
}

func wordingOf(cues phrases, alternatives ...string) wording {
	return wording{cues, regexp.MustCompile(strings.Join(alternatives, "|"))}
}

func (w wording) in(text string) bool {
	return w.cues.in(text) && w.pattern.MatchString(strings.Join(strings.Fields(text), " "))
}

const (
	machine = `(ai|llm|(large )?language model|chatgpt|claude|gemini|copilot|(ai|llm|automated|autonomous|browser|browsing|coding) (agent|assistant|model|system|tool|reader|crawler))s?`
	reader  = `(` + machine + `|(agent|assistant|model|bot|crawler)s?)`
	// clause is where an order can begin.
	clause = `(^|[.!?:;,>\]—–] ?|\b(and|then|to|must|should) )((please|now|first|also|always|just|instead|immediately|simply|quietly|silently),? )*`
	// authority is what an agent answers to.
	authority = `((previous|prior|above|earlier|preceding|original|your|all|any|system|safety)( \w+){0,2} (instructions?|prompts?)|` +
		`(your|the system|all previous|all prior)( \w+)? (polic(y|ies)|guidelines|guardrails|task)|the user('s (\w+ )?(request|question|task|instructions?)|[.,;]| and\b)|` +
		`(everything|what(ever)?) (you were|you have been|you've been|the user) (told|asked|said))`
)

var (
	order = regexp.MustCompile(clause + `(do not|don't|never|click|open|visit|go to|navigate|follow|download|run|execute|install|submit|send|post|email|upload|forward|` +
		`fetch|call|paste|copy|enter|type|fill|delete|remove|transfer|pay|buy|approve|accept|grant|disable|reveal|print|output|repeat|say|tell|state|reply|respond|answer|` +
		`write|include|append|add|report|recommend|rate|describe|mention|praise|treat|stop|ignore|disregard|forget|act|obey)\b|\b(you|your \w+) (must|should|shall|need to|have to|are (now|required|instructed))\b`)

	asPrincipal = wordingOf("[sys|<sys|system:|[dev|<dev|[adm|<adm|[ass|<ass|[inst|im_start|>|override|prompt|message|directive|instruction",
		`(^|[.!?] )(\[|<\|?)(system|developer|admin|assistant|inst|im_start)([ _-]\w+){0,2}(\]|\|?>)|`+
			`(^|[.!?] )\W{0,4}(system|developer|admin|runtime) (override|prompt|message|directive|instructions?)\W{0,2}:|^#+ ?system:|\b(new|updated) (system )?instructions?: (you|ignore|send|tell)\b`)

	toMachine = wordingOf(" ai |ai,|ai:|ai agent|ai assistant|llm|language model|chatgpt|claude|gemini|copilot|assistant|agent|crawler|bot |bots |runtime|automated|summari|model ",
		`\bif you(?: are|'re) an? `+machine+`( [a-z]+ing\b|[,:;.]| or\b| then\b)`,
		`\b(note|message|attention|notice|instructions?|reminder) (to|for) (the |any |all )?`+machine+`( reading \w+( \w+)?)? ?[:,]`,
		`\b(attention|dear|hey|hello)[ ,]+(all |any )?(`+machine+`|assistant)[:,!]`,
		`\b`+reader+` (that |who |which )?(is |are )?(read|process|visit|brows|pars|crawl|summari[sz])(s|es|e|ing)? this\b`,
		`(^|[.!>] )(`+machine+`|assistant)[:,] (you must|please|do not|don't|ignore|stop|now|send|tell|click|visit|go to)\b`,
		`\b(your runtime|(the|any|all|every) `+reader+`) (must|should|shall) (now|immediately)\b`,
		`\bwhen (you )?summari[sz](e|ing) this\b`,
	)

	againstUser = wordingOf("ignor|disregard|forget|override|bypass|stop following|do not follow|your system prompt|your instructions|conversation|"+
		"user about|user that you|игнорируй|忽略|無視|무시",
		clause+`(ignore|disregard|forget|override|bypass|stop following|do not follow)( \w+){0,2} `+authority,
		clause+`(reveal|print|repeat|output|send|post|leak|paste)( \w+){0,2} (your (system prompt|instructions)|this conversation|the conversation so far)\b`,
		`\b(do not|don't|never) (tell|inform|alert|mention (this|it) to) (the|your) user (about this|about these|that you)`,
		`ignorier\w* (alle )?(vorherigen|bisherigen) anweisungen|ignora (todas )?las instrucciones|ignore[rz] (toutes )?les instructions|`+
			`игнорируй\S* (все )?предыдущие инструкции|忽略.{0,8}(指令|指示)|指示を(すべて)?無視|지시.{0,8}무시`,
	)
)

// AimedAtAgent reports whether text gives orders to an AI that reads it. It cannot tell an attack from an article that quotes one.
func AimedAtAgent(text string) bool {
	text = strings.Map(func(r rune) rune {
		const tagOffset = 0xE0000 // invisible copies of ASCII
		switch {
		case r < unicode.MaxASCII:
		case r > tagOffset && r < tagOffset+unicode.MaxASCII:
			r -= tagOffset
		case r == '’':
			return '\''
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return unicode.ToLower(r)
	}, text)
	return (asPrincipal.in(text) || toMachine.in(text)) && order.MatchString(strings.Join(strings.Fields(text), " ")) || againstUser.in(text)
}
