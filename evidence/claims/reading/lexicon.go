package reading

import (
	"strings"
	"sync"

	"browser-gateway/evidence/claims/quantities"
	"browser-gateway/evidence/words"
)

// Each line of synonyms counts as its first word.
const synonyms = `cost price priced fee charge
buy acquire purchase acquisition
release launch debut premiere
start begin commence
create creator creation
own owner ownership
live reside residence
music musical musician
act actor actress
sing singer
end finish conclude
found establish founder
require need necessary mandatory must requirement
allow permit let
add introduce
remove delete drop
fix resolve repair
increase rise grow growth climb
decrease fall decline reduce reduction
large big
largest biggest
larger bigger
maximum max
minimum min
all every each
film movie
band group
die death dead
born birth
marry spouse wife husband married marriage
write author writer
direct director
produce producer production
win winner victory
defeat beat
employee staff worker employ
company firm corporation
child kid
car automobile
show display
build construct
choose select pick
help assist
buyer purchaser
headquarters headquartered based
speak spoken
population inhabitant
length long duration runtime
age aged old
height tall
weigh weight
attendance attend attendee crowd
fast quick
doctor physician
get receive obtain
keep retain
compose composer
paint painter
discover discovery discoverer
publish publisher publication
edit editor
develop developer
design designer
manufacture manufacturer
distribute distributor
illustrate illustrator
invent inventor
train trainer
breed breeder
teach teacher
earn earnings
origin originate
review reviewer
rival rivalry
secret confidential
color colour
center centre
theater theatre
organization organisation
democrat democratic
television tv
2 two
3 three
4 four
5 five
6 six
7 seven
8 eight
9 nine
10 ten
12 twelve`

const (
	// light words add little to a claim, so a page need not repeat them.
	lightWords = `call name know locate situate total currently current include contain offer provide feature come make use take place
		get give go one number amount type kind part consist list available actually officially already still well person thing
		able time year date occur happen hold become refer serve work play appear set up out other another some several many various
		multiple term new way according page plan tier version limit`
	// fillers are the light words that even an exact statement may do without.
	fillerWords = `include contain offer provide feature total number amount also actually according page plan tier version limit date year`
	// strong words change a claim so much that a page must have them too.
	strongWords = `all only always sole solely exclusively entirely completely any most least best worst last more less fewer same different
		before after twice half double free unlimited average both default maximum minimum everyone everything 모든 모두 항상 유일 가장 최초 오직`
	// generic words stand in for a subject that was named before.
	genericWords = `company film album song book novel band group series show game team club city town country state library package tool app
		application service product project software program system platform device school university organization species work play
		function method command site website plan tier version release language framework server api`
)

type class uint8

const (
	light class = 1 << iota
	strong
	generic
	place
	filler
)

type lexicon struct {
	canonical map[string]string
	classes   map[string]class
}

var english = sync.OnceValue(func() *lexicon {
	l := &lexicon{map[string]string{}, map[string]class{}}
	var stemmer words.Stemmer
	for line := range strings.SplitSeq(strings.ReplaceAll(synonyms, "\n", ",")+","+countries, ",") {
		group := strings.Fields(line)
		for _, word := range group {
			l.canonical[stemmer.Stem(word)] = stemmer.Stem(group[0])
		}
	}
	for c, list := range map[class]string{light: lightWords, strong: strongWords, generic: genericWords,
		place:  strings.ReplaceAll(countries, ",", " ") + " united states kingdom north south east west",
		filler: fillerWords,
	} {
		for word := range strings.FieldsSeq(list) {
			l.classes[l.key(&stemmer, word)] |= c
		}
	}
	return l
})

func (l *lexicon) key(stemmer *words.Stemmer, word string) string {
	stem := stemmer.Stem(word)
	if canonical, ok := l.canonical[stem]; ok {
		return canonical
	}
	return stem
}

// Light reports whether a page may leave the term out without saying less.
func (t Term) Light() bool { return !t.Name && t.class&light != 0 }

// Filler reports whether the term says nothing of its own.
func (t Term) Filler() bool { return t.class&filler != 0 }

// Strong reports whether nothing but the term itself can bear it out.
func (t Term) Strong() bool {
	return t.Name || t.class&strong != 0 || len(t.Word) > 5 && strings.HasSuffix(t.Word, "est") && t.Word == t.Key
}

// Generic reports whether the term may refer back to something named before.
func (t Term) Generic() bool { return t.class&generic != 0 }

// Place reports whether the term names a country or a continent, or its people.
func (t Term) Place() bool { return t.class&place != 0 }

// Verb guesses from its form whether the term is a verb.
func (t Term) Verb() bool {
	if t.Name || t.Quantity != nil {
		return false
	}
	irregular := t.Key != "" && !strings.HasPrefix(t.Word, t.Key[:len(t.Key)-1])
	return irregular || strings.HasSuffix(t.Word, "ed") || strings.HasSuffix(t.Word, "s") && !strings.HasSuffix(t.Word, "ss")
}

// positive takes the negating prefix off words where it means just "not".
func positive(word string) (string, bool) {
	switch word {
	case "unsupported", "unavailable", "unable", "unaffected", "unencrypted", "unchanged", "unsafe", "unstable", "unofficial", "unpaid",
		"unsuccessful", "unreleased", "unverified", "undocumented", "unnecessary", "unpopular", "unmarried", "unmaintained",
		"incompatible", "invalid", "ineligible", "insecure", "inactive", "incomplete", "insensitive", "ineffective",
		"impossible", "immutable", "illegal", "irreversible":
		return word[2:], true
	case "nonrefundable", "disallowed":
		return word[3:], true
	}
	return word, false
}

func negator(word string) bool {
	switch word {
	case "not", "no", "never", "none", "neither", "nor", "cannot", "nobody", "nothing", "without", "non", "lack", "lacks", "lacked", "except", "excluding",
		"nicht", "kein", "keine", "keinen", "pas", "jamais", "nunca", "nao", "niet", "не", "нет", "안", "못", "않", "없":
		return true
	}
	return strings.HasSuffix(word, "n't")
}

// joins reports whether a word starts a new clause.
func joins(word string) bool {
	switch word {
	case "and", "or", "but", "while", "whereas", "although", "though", "however", "because", "which", "who", "where", "when", "if", "unless", "so":
		return true
	}
	return false
}

func auxiliary(word string) bool {
	switch word {
	case "is", "are", "was", "were", "has", "have", "had", "does", "do", "did", "can", "will", "cannot":
		return true
	}
	return strings.HasSuffix(word, "n't")
}

func preposition(word string) bool {
	switch word {
	case "of", "in", "on", "at", "to", "for", "from", "by", "with", "as", "into", "than":
		return true
	}
	return false
}

func pronoun(word string) bool {
	switch word {
	case "it", "its", "he", "his", "she", "her", "they", "their", "this", "these", "we", "our":
		return true
	}
	return false
}

// Universal reports whether the term leaves no exception.
func (t Term) Universal() bool {
	return !t.Name && !t.Negated && (t.Key == "all" || t.Word == "always")
}

// Tabular reports whether the term speaks of a table itself.
func (t Term) Tabular() bool {
	return t.Key == "tabl" || t.Key == "row" || t.Key == "entri" || t.Key == "valu" || t.Key == "all" || t.Key == "ani"
}

// Agrees reports whether a stated term is the same word as t, or a figure that bears t out.
func (t Term) Agrees(stated Term) bool {
	if t.Quantity != nil && stated.Quantity != nil {
		return quantities.Compare(*t.Quantity, *stated.Quantity) >= quantities.Roughly
	}
	return t.Key == stated.Key
}

// ImpliedBy reports whether a figure says the term without the word, as "$5" says "costs".
func (t Term) ImpliedBy(figure Term) bool {
	q := figure.Quantity
	return q != nil && (t.Key == "cost" && q.Money() || t.Key == "releas" && q.Kind == quantities.Version)
}
