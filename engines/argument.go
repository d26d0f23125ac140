package engines

import (
	"slices"

	"browser-gateway/config"
	"browser-gateway/gates"
)

// Kind is an argument's JSON type.
type Kind string

// The kinds of argument.
const (
	String       Kind = "string"
	Integer      Kind = "integer"
	Boolean      Kind = "boolean"
	Strings      Kind = "list of strings"
	Object       Kind = "object"
	Objects      Kind = "list of objects"
	ListOrObject Kind = "list of strings, or object" // decoded as Operands; a schema can offer only the list
)

// Scope is who acts on an argument.
type Scope uint8

// An engine may look at the pipeline's arguments, and need not.
const (
	ForEngine   Scope = iota
	ForPipeline       // every tool takes it
	ForRouter         // only the door takes it
)

// CursorUse is whether an argument may come with a cursor.
type CursorUse uint8

// Agents often repeat the first call's arguments.
const (
	CursorRefuses CursorUse = iota
	CursorAccepts
	CursorMatches // it chose the content, so it must not have changed
)

// Argument is the one description of an argument, behind schemas, coercion, flags and the manual.
type Argument struct {
	Name   string
	Kind   Kind
	Help   string
	Scope  Scope
	Cursor CursorUse

	Enum    []string
	Offered []string // the part of Enum that the schema lists; nil for all of it
	Brief   bool     // its schema leaves out its fields' enums, which another argument has given
	Flat    bool     // only in the schemas of flat tools, which keeps the door's small

	// Gate, while it is closed, keeps the argument out of the schema of any tool that is not behind it too.
	Gate gates.Capability

	// Routes, unless empty, sends a call that has the argument to the Spec's engine, and is the reason shown.
	Routes string

	// Untraced keeps it out of a trace's arguments: it may spell out a password, or the trace shows it elsewhere.
	Untraced bool

	Max     int  // bounds an integer's value, a string's bytes, or a list's length
	MaxEach int  // bounds the bytes of a list's strings
	Zero    bool // 0 or false is a value of its own; otherwise it stands for an argument that is not set

	// Fields are those of a list's objects. Sentence reads one that came as a string.
	Fields   Arguments
	Sentence func(string) (any, error)
}

// Arguments is a list of descriptions.
type Arguments []Argument

// Lookup finds an argument by its name.
func (a Arguments) Lookup(name string) (Argument, bool) {
	at := slices.IndexFunc(a, func(argument Argument) bool { return argument.Name == name })
	if at < 0 {
		return Argument{}, false
	}
	return a[at], true
}

// Names lists them.
func (a Arguments) Names() []string {
	names := make([]string, len(a))
	for i, argument := range a {
		names[i] = argument.Name
	}
	return names
}

// Limits that several arguments share.
const (
	MaxPhrase = 2000 // bytes
	MaxSteps  = 100
)

var browsers = []string{"auto", "never", "required", "chromium", "firefox", "webkit"}

// The door's argument browser has two meanings, and a flat tool lists only its own.
var (
	ReadingBrowser = Argument{Name: "browser", Kind: String, Enum: browsers, Offered: browsers[:3], Help: "auto: only if the page needs one."}
	DrivenBrowser  = Argument{Name: "browser", Kind: String, Enum: browsers, Offered: browsers[3:]}
)

// CommonArguments are those of the pipeline, and those that several engines take.
var CommonArguments = Arguments{
	{Name: "url", Kind: String, Max: MaxURLLength, Cursor: CursorMatches, Help: "A #fragment starts at that section."},
	{Name: "urls", Kind: Strings, Max: 50, MaxEach: MaxURLLength, Cursor: CursorMatches, Help: "Pages to read in parallel."},
	{Name: "query", Kind: String, Max: MaxPhrase, Help: "To search for; beside a url, as find."},
	{Name: "session", Kind: String, Max: 200, Cursor: CursorMatches, Help: "From a reply; or a new name, with a url."},
	{Name: "profile", Kind: String, Max: 200, Help: "A persistent, signed-in profile."},
	{Name: "command", Kind: String, Max: 200},
	{Name: "args", Kind: ListOrObject, Max: 200, MaxEach: 1 << 20, Help: "Each name=value, or in order."},
	{Name: "selector", Kind: String, Max: MaxPhrase, Cursor: CursorMatches, Help: "Only this part, by CSS."},
	{
		Name: "browser", Kind: String, Enum: browsers, Cursor: CursorAccepts,
		Help: "Whether reading may use a browser; or which one Playwright drives.",
	},
	{
		Name: "claims", Kind: Strings, Max: 100, MaxEach: MaxPhrase, Scope: ForPipeline,
		Help: "To check against the page, one fact each.",
	},
	{
		Name: "view", Kind: String, Scope: ForPipeline, Cursor: CursorMatches,
		Enum: []string{"read", "full", "outline", "snapshot", "compact", "links", "html", "records", "map"},
		Help: "read: main text. full: with menus. snapshot: controls. records: items. map: the site.",
	},
	{Name: "find", Kind: String, Max: MaxPhrase, Scope: ForPipeline, Cursor: CursorMatches, Help: "Only the passages that match."},
	{Name: "max_chars", Kind: Integer, Max: config.MaxChars, Scope: ForPipeline, Cursor: CursorAccepts, Help: "Default 10000."},
	{Name: "limit", Kind: Integer, Max: 1000, Scope: ForPipeline, Cursor: CursorAccepts, Help: "Items; default 5."},
	{Name: "cursor", Kind: String, Max: MaxPhrase, Scope: ForPipeline, Cursor: CursorAccepts, Help: "Go on after a cut."},
	{
		Name: "timeout_ms", Kind: Integer, Max: int(config.MaxTimeout.Milliseconds()), Scope: ForPipeline, Cursor: CursorAccepts,
		Help: "Default 30000.",
	},
	{Name: "domains", Kind: Strings, Max: 200, MaxEach: 300, Scope: ForPipeline, Cursor: CursorAccepts, Help: "Only these sites may be opened."},
	{Name: "trace", Kind: Boolean, Scope: ForPipeline, Untraced: true, Help: "Write a trace."},
	{Name: "format", Kind: String, Enum: []string{"text", "json"}, Scope: ForPipeline, Cursor: CursorAccepts, Untraced: true},
	{Name: "intent", Kind: String, Max: 100, Scope: ForRouter, Cursor: CursorAccepts, Help: "Overrides the router."},
	{Name: "engine", Kind: String, Max: 100, Scope: ForRouter, Cursor: CursorAccepts, Help: "Overrides the router."},
}
