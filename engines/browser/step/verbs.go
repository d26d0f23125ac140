package step

import (
	"maps"
	"slices"
)

// Trait is something that is true of a verb. Code outside this package asks for traits, and compares no names.
//
// A verb with none is taken to activate its target as a click does, so forbid and the risk guard apply to it.
type Trait uint32

// The traits.
const (
	Observes        Trait = 1 << iota // it is not meant to change anything, so it is never no_effect
	Passive                           // it goes to its target, and neither presses nor edits it
	Edits                             // it changes its target's value or place, and does not activate it
	SetsText                          // it can change a field's text
	Chooses                           // it can change a list's selection
	EntersText                        // its value goes into a field, so it may be a credential
	ClicksTwice                       // it presses the mouse button twice
	UsesRightButton                   // of the mouse
	Navigates                         // its value is a URL to open
	Reloads                           // it sends the page's own request again
	Scripts                           // its value is the caller's own code
	Waits                             // its value is a time, or a text to wait for
	ReadsFile                         // its value is a path, or several
	ManagesTabs                       // its value is a command for the session's tabs
	Configures                        // it may come before any page is open
	SkipsPage                         // it works while the page cannot run scripts
	TargetInValue                     // its value is a second target, or stands for its first
	Reports                           // it only tells the caller something, so a replay does without it
	StartsLabels                      // with a capital it begins buttons' names: "Check out"
)

// need is how a verb takes a target or a value.
type need uint8

const (
	never need = iota
	optional
	required
)

// Verb is what a step's `do` means.
type Verb struct {
	History int // how far it moves through the tab's history

	traits        Trait
	target, value need
	either        bool   // its one operand may stand in target or in value
	fallback      string // its value when it has no operand
	check         func(value string) error
	parse         parser // nil if the rest of its sentence is one operand
	format        string // its sentence when it has both operands, from DO, TARGET and VALUE
}

var verbs = map[string]Verb{
	"click":        click(0),
	"double_click": click(ClicksTwice),
	"right_click":  click(UsesRightButton),
	"hover":        {traits: Passive, target: required},
	"expand":       {traits: StartsLabels, target: required},
	"check":        {traits: StartsLabels, target: required},
	"uncheck":      {target: required},
	"submit":       {traits: StartsLabels, target: optional},
	"paginate":     {value: optional, either: true, check: oneOf("next", "previous", "prev")},

	"back":     {History: -1},
	"forward":  {History: 1},
	"reload":   {traits: Reloads},
	"navigate": {traits: Navigates, value: required, either: true, check: checkURL},

	"fill": {
		traits: Edits | SetsText | EntersText, target: required, value: optional,
		parse: targetFirst("with", "="), format: "fill TARGET with VALUE",
	},
	"type": {
		traits: Edits | SetsText | Chooses | EntersText, target: optional, value: required,
		check: checkTyped, parse: parseType, format: "type VALUE into TARGET",
	},
	"press": {
		traits: SetsText | Chooses, target: optional, value: required, either: true,
		check: checkChord, parse: parsePress,
	},
	"select":      {traits: Edits | Chooses, target: required, value: required, parse: parseSelect},
	"select_text": {traits: Passive, target: required, value: optional, parse: parseSelectText},
	"upload":      {traits: Edits | ReadsFile, target: required, value: required, parse: parseUpload},
	"drag": {
		traits: Edits | TargetInValue, target: required, value: required,
		check: checkTarget, parse: targetFirst("to", "onto"), format: "drag TARGET to VALUE",
	},
	"scroll": {
		traits: Passive, target: optional, value: optional, fallback: "down",
		check: checkScroll, parse: parseScroll,
	},

	"eval":      {traits: Observes | Scripts, value: required, either: true, parse: parseCode},
	"wait":      {traits: Observes | Waits, target: optional, value: optional, parse: parseWait},
	"wait_gone": {traits: Observes | Waits | TargetInValue, target: optional, value: optional},
	"expect":    {traits: Observes | Waits, target: optional, value: optional, parse: parseWait},
	"dialog":    {traits: Observes | SkipsPage, value: optional, either: true},
	"emulate":   {traits: Observes | Configures, value: required, either: true, check: checkEmulation},
	"tab":       {traits: Observes | SkipsPage | ManagesTabs, target: optional, value: optional, either: true},

	"mock": {
		traits: Observes | Configures | SkipsPage, target: required, value: required,
		check: checkMock, parse: parseMock, format: "mock TARGET with VALUE",
	},

	"inspect":    {traits: Observes | Reports, target: optional, value: optional, parse: parseInspect, format: "inspect TARGET for VALUE"},
	"clipboard":  {traits: Observes | Reports},
	"screenshot": {traits: Observes | Reports, target: optional, value: optional, check: oneOf("full", "refs"), parse: parseShot},
	"pdf":        {traits: Observes | Reports, value: optional, check: oneOf("full")},
	"console":    {traits: Observes | Reports | SkipsPage, value: optional, either: true},
	"network":    {traits: Observes | Reports | SkipsPage, value: optional, either: true},
}

// click is a verb whose value is the keys to hold.
func click(traits Trait) Verb {
	return Verb{traits: traits, target: required, value: optional, check: checkHeld, parse: parseClick, format: "DO TARGET holding VALUE"}
}

// Verbs lists every `do`.
func Verbs() []string { return slices.Sorted(maps.Keys(verbs)) }

// Lookup is the verb with this name. An unknown one has no traits.
func Lookup(do string) Verb { return verbs[do] }

// Has reports whether the verb has any of the traits.
func (v Verb) Has(traits Trait) bool { return v.traits&traits != 0 }

// Activates reports whether the verb sets off its target.
func (v Verb) Activates() bool { return !v.Has(Observes | Passive | Edits) }
