package claims

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"browser-gateway/evidence/claims/exact"
	"browser-gateway/evidence/claims/passages"
)

// The commonest words of English and of other languages in its script, but for those that they share.
const (
	englishWords = " the of and is are was were with that this for from by has have it its to not be which "
	foreignWords = " der das und ist sind nicht mit von ein eine für auf dem zu im wird wurde bei sich le les des du une est et dans pour sur pas au" +
		" el los las del que una por para con es il della che di non è gli não uma dos é het een van niet zijn och att är på og ikke" +
		" się nie jest że je se ve bir için ja ei että yang dan và của là "
)

// foreign reports whether a text is not in English. Where its words do not tell, the language that the page declares does.
func foreign(text, declared string) bool {
	const sparse = 8 // fewer words than one in so many are only names
	var all, english, other, latin, letters int
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		switch all++; {
		case strings.Contains(englishWords, " "+strings.ToLower(word)+" "):
			english++
		case strings.Contains(foreignWords, " "+word+" "), word == strings.ToLower(word) && len(word) > utf8.RuneCountInString(word):
			other++
		}
		for _, r := range word {
			if letters += utf8.RuneLen(r); unicode.Is(unicode.Latin, r) {
				latin += utf8.RuneLen(r)
			}
		}
	}
	declaredOther := declared != "" && !strings.HasPrefix(strings.ToLower(declared), "en")
	return 2*latin < letters || other > 2*english && other > 1 && sparse*other > all || declaredOther && other >= english
}

// foreignProse reports whether a passage is a sentence in another language, and not only a name in one.
func foreignProse(p *passages.Passage) bool {
	const sentence = 40 // bytes
	return p.Table == nil && len(p.Text) >= sentence && foreign(p.Text, "")
}

// needsMultilingual goes by the passage that has most of the claim's words, since pages mix languages.
func (c *checker) needsMultilingual(q *question) bool {
	const enough = 0.6
	if len(q.hits) == 0 || foreign(q.claim.Text, "") {
		return q.foreign
	}
	best := q.hits[0].Passage
	if q.foreign {
		return foreign(best.Text, "und") || exact.Align(c.index, q.claim, best).Coverage() < enough
	}
	return foreignProse(best)
}
