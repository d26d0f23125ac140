package driver

// EventKind is what happened in a tab.
type EventKind string

// The kinds of event, each with the fields that it sets.
const (
	Opened  EventKind = "opened" // Opener, if a page opened it
	Closed  EventKind = "closed"
	Crashed EventKind = "crashed" // the tab or its whole browser

	// These are of the top frame. Each Navigating is followed by Committed or
	// Abandoned, unless another Navigating overtakes it.
	Navigating EventKind = "navigating"
	Committed  EventKind = "committed" // URL; Failed if what is shown is the browser's error page
	Abandoned  EventKind = "abandoned" // the old document stays: a download, a 204, a refusal
	Moved      EventKind = "moved"     // URL, within the same document

	DialogOpened EventKind = "dialog" // Type (alert, confirm, prompt, beforeunload), Text, Suggestion
	DialogClosed EventKind = "dialog_closed"

	DownloadBegan EventKind = "download"       // ID, URL, Text (the suggested name)
	DownloadGrew  EventKind = "download_grew"  // ID, Bytes (come or announced)
	DownloadEnded EventKind = "download_ended" // ID, Bytes, Text (the file's path), Failed, Cause if that is known

	Logged EventKind = "console" // Type (log, info, debug, warning, error, exception), Text

	// A redirect is a Responded and a new Requested with the same ID.
	Requested EventKind = "request"  // ID, URL, Method, Type (document, script, xhr, fetch, image, …), Top, Header, Text (a small body)
	Responded EventKind = "response" // ID, Status, Header
	Finished  EventKind = "finished" // ID; if Failed, Text is the browser's name for the error
)

// Event is something that a tab did.
type Event struct {
	Kind   EventKind
	Opener Tab `json:"-"`

	ID     string
	URL    string
	Type   string
	Text   string
	Method string
	Status int
	Header map[string]string
	Top    bool // the request is for the tab's own document
	Failed bool
	Bytes  int64
	Cause  string

	Suggestion string // the text that a prompt starts with
}
