// Package home lists what is in BROWSER_GATEWAY_HOME and the output folder, and stores files there.
package home

import "path/filepath"

// Entry is a file or folder in the home or the output folder. Its paths and patterns have slashes.
type Entry struct {
	Path string

	// Records matches, inside it, the versioned JSON files that the gateway writes.
	// A match in a subfolder stands for that whole subfolder. It is empty for the user's own files.
	Records string

	// Scratch names the locks and leftovers beside the records.
	Scratch []string
}

// Entries and OutputEntries are all that is declared below, for the home and for the output folder.
var (
	Entries       []Entry
	OutputEntries []Entry
)

// What the gateway writes in the home.
var (
	Sessions      = add(&Entries, Entry{"sessions", "*/head.json", []string{".lock", ".deleted"}})
	Tabs          = add(&Entries, Entry{Path: "tabs", Records: "*.json"})
	Profiles      = add(&Entries, Entry{Path: "profiles", Records: "*/" + ProfileFile})
	Cookies       = add(&Entries, Entry{Path: "cookies", Records: "*.json"})
	Pace          = add(&Entries, Entry{"pace", "*.json", []string{".lock"}})
	Cursors       = add(&Entries, Entry{Path: "cursors", Records: "*.json"})
	Conversations = add(&Entries, Entry{"webai/sessions", "*.json", []string{".lock"}})
	SavedFiles    = add(&Entries, Entry{"saved", "*.json", []string{".lock"}}) // what it wrote in each output folder
	Daemon        = add(&Entries, Entry{Path: "daemon", Scratch: []string{".lock", "log", "socket"}})
	Output        = add(&Entries, Entry{Path: "output"})  // the default output folder
	Callers       = add(&Entries, Entry{Path: "callers"}) // a home for each HTTP caller
)

// What the user writes in the home.
var (
	Adapters = add(&Entries, Entry{Path: "adapters"})
	Plugins  = add(&Entries, Entry{Path: "engines"})
	Vendors  = add(&Entries, Entry{Path: "webai"})
	Runway   = add(&Entries, Entry{Path: "runway.yaml"})
)

// What is in the output folder, besides screenshots, PDFs and downloads.
var (
	Traces        = add(&OutputEntries, Entry{Path: "traces", Records: "*/trace.json"})
	WebAIFiles    = add(&OutputEntries, Entry{Path: "webai"})   // a folder for each conversation
	PluginFiles   = add(&OutputEntries, Entry{Path: "plugins"}) // each plugin's working folder
	CallerOutputs = add(&OutputEntries, Entry{Path: "callers"}) // an output folder for each HTTP caller
)

// IncomingPrefix begins the name of a folder, in the output folder, where a session's downloads arrive.
const IncomingPrefix = ".incoming-"

// The files in a profile's folder, beside a folder of each browser's own data.
const (
	ProfileFile   = "profile.json"
	ProfileLock   = "lock"
	ProfileHolder = "holder"
)

func add(list *[]Entry, entry Entry) Entry {
	*list = append(*list, entry)
	return entry
}

// In is the entry's path under root, or that of something inside it.
func (e Entry) In(root string, inside ...string) string {
	return filepath.Join(root, filepath.FromSlash(e.Path), filepath.Join(inside...))
}
