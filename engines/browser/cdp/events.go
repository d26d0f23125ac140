package cdp

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"browser-gateway/engines/browser/driver"
)

func (t *tab) watchNavigation() {
	s := t.session
	on(s, page.FrameStartedNavigating, func(e *page.EventFrameStartedNavigating) {
		if e.FrameID == t.top && !strings.Contains(strings.ToLower(string(e.NavigationType)), "samedocument") {
			t.setLoading(e.LoaderID)
			t.emit(driver.Event{Kind: driver.Navigating})
		}
	})
	on(s, page.FrameNavigated, func(e *page.EventFrameNavigated) {
		if f := e.Frame; f.ID == t.top {
			t.topRequest.Store(new(network.RequestID(f.LoaderID)))
			// A page that leaves as soon as it arrives can start that before we hear of the arrival.
			overtaken := !t.stopLoading(f.LoaderID) && t.isLoading()
			t.emit(committed(f))
			if overtaken {
				t.emit(driver.Event{Kind: driver.Navigating})
			}
		}
	})
	on(s, page.NavigatedWithinDocument, func(e *page.EventNavigatedWithinDocument) {
		if e.FrameID == t.top {
			t.emit(driver.Event{Kind: driver.Moved, URL: e.URL})
		}
	})
	var dialog page.DialogType
	on(s, page.JavascriptDialogOpening, func(e *page.EventJavascriptDialogOpening) {
		dialog = e.Type
		t.dialogOpened(e)
		t.emit(driver.Event{Kind: driver.DialogOpened, Type: string(e.Type), Text: e.Message, Suggestion: e.DefaultPrompt})
	})
	on(s, page.JavascriptDialogClosed, func(e *page.EventJavascriptDialogClosed) {
		t.dialogClosed(e)
		if dialog == "beforeunload" && !e.Result {
			t.setLoading("")
			t.emit(driver.Event{Kind: driver.Abandoned})
		}
		t.emit(driver.Event{Kind: driver.DialogClosed})
	})
}

func committed(f *cdp.Frame) driver.Event {
	return driver.Event{Kind: driver.Committed, URL: cmp.Or(f.UnreachableURL, f.URL+f.URLFragment), Failed: f.UnreachableURL != ""}
}

func (t *tab) setLoading(loader cdp.LoaderID) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.loading = loader
}

func (t *tab) isLoading() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.loading != ""
}

// stopLoading ends the navigation under way if it is this one.
func (t *tab) stopLoading(loader cdp.LoaderID) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.loading != loader {
		return false
	}
	t.loading = ""
	return true
}

func (t *tab) watchNetwork(s *session) {
	responded := func(id network.RequestID, r *network.Response) {
		t.emit(driver.Event{Kind: driver.Responded, ID: string(id), Status: int(r.Status), Header: headerOf(r.Headers)})
	}
	on(s, network.RequestWillBeSent, func(e *network.EventRequestWillBeSent) {
		if e.RedirectResponse != nil {
			responded(e.RequestID, e.RedirectResponse)
		}
		if e.Type == "Script" && e.LoaderID == "" {
			e.Type = "Worker" // the page does not wait for it, and is not told when a shared one has arrived
		}
		t.emit(driver.Event{
			Kind: driver.Requested, ID: string(e.RequestID), URL: e.Request.URL, Method: e.Request.Method,
			Type: strings.ToLower(string(e.Type)), Top: e.Type == "Document" && e.FrameID == t.top,
			Header: headerOf(e.Request.Headers), Text: smallBody(e.Request),
		})
	})
	on(s, network.ResponseReceived, func(e *network.EventResponseReceived) { responded(e.RequestID, e.Response) })
	on(s, network.LoadingFinished, func(e *network.EventLoadingFinished) {
		t.emit(driver.Event{Kind: driver.Finished, ID: string(e.RequestID)})
	})
	on(s, network.LoadingFailed, func(e *network.EventLoadingFailed) {
		why := cmp.Or(e.ErrorText, string(e.BlockedReason))
		if e.CorsErrorStatus != nil {
			why = "CORS: " + string(e.CorsErrorStatus.CorsError)
		}
		t.emit(driver.Event{Kind: driver.Finished, ID: string(e.RequestID), Text: why, Failed: true})
		// Any other failure goes on to commit an error page.
		if e.ErrorText == "net::ERR_ABORTED" && t.stopLoading(cdp.LoaderID(e.RequestID)) {
			t.emit(driver.Event{Kind: driver.Abandoned})
		}
	})
}

// smallBody is "" unless the event has all of it, which it has not of a file.
func smallBody(r *network.Request) string {
	var body []byte
	for _, entry := range r.PostDataEntries {
		if entry.Bytes == nil || len(body)+len(entry.Bytes) > maxBodyInEvent {
			return ""
		}
		body = append(body, entry.Bytes...)
	}
	return string(body)
}

func (t *tab) watchConsole(s *session) {
	on(s, runtime.ConsoleAPICalled, func(e *runtime.EventConsoleAPICalled) {
		level := "log"
		switch e.Type {
		case "error", "warning", "info", "debug":
			level = string(e.Type)
		case "assert":
			level = "error"
		default:
		}
		words := make([]string, len(e.Args))
		for i, argument := range e.Args {
			words[i] = describe(argument)
		}
		t.emit(driver.Event{Kind: driver.Logged, Type: level, Text: strings.Join(words, " ")})
	})
	on(s, runtime.ExceptionThrown, func(e *runtime.EventExceptionThrown) {
		t.emit(driver.Event{Kind: driver.Logged, Type: "exception", Text: describeException(e.ExceptionDetails)})
	})
}

func describeException(details *runtime.ExceptionDetails) string {
	if details.Exception == nil {
		return details.Text
	}
	return describe(details.Exception)
}

// describe writes a value as a console would.
func describe(value *runtime.RemoteObject) string {
	var text string
	switch {
	case value.Type == "string" && decode(value.Value, &text) == nil:
		return text
	case value.Preview != nil && value.Subtype == "array":
		return "[" + describeProperties(value.Preview, false) + "]"
	case value.Preview != nil && value.Subtype == "":
		return "{" + describeProperties(value.Preview, true) + "}"
	}
	return cmp.Or(value.Description, string(value.Value), string(value.Type))
}

func describeProperties(preview *runtime.ObjectPreview, named bool) string {
	var parts []string
	for _, property := range preview.Properties {
		if named {
			parts = append(parts, fmt.Sprintf("%s: %s", property.Name, property.Value))
		} else {
			parts = append(parts, property.Value)
		}
	}
	if preview.Overflow {
		parts = append(parts, "…")
	}
	return strings.Join(parts, ", ")
}
