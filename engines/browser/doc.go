// Package browser drives live pages. Loading, targets, steps, effects and sessions are written here once, over the narrow
// interface of package driver.
//
// # Structure
//
// A verb is a row in one table, in package step, and one that declares no traits is guarded as a click. One warm browser
// serves all temporary contexts. It is driven through a pipe, so it opens no port, and exits when the pipe closes. Each
// context has its own proxy, which applies the guard to every connection. A proxy cannot tell a document from an image, so
// DOMAINS is applied by holding document requests; all requests are held only while a mock or a header needs that.
//
// Two scripts run ahead of the page's own; see package agent. Origins and URLs are the driver's, and a call can be bound to
// an origin. Playwright has no API for isolated worlds, so in Chromium its driver tunnels the native driver's frame code.
// Package drivertest is a fake driver for tests in simulated time.
//
// # Targets
//
// Part of a name matches from the start of a word, and never part of a number. A field with no label can be named by the
// text beside it. A target is checked before the input is sent and again as it arrives; if the page moved in between, the
// events are stopped. Rows are told apart by their text, and pages of one application by their address and top heading, so
// a lone button under a record that changes with neither keeps its ref.
//
// Mouse and keys are real input events. No input can work a native list, a date or colour picker or a file chooser, so
// those are set directly and sent their events. A slider is worked by its keys, a code editor by a paste, a grid cell by a
// double click or F2, and a list that is no select by opening, searching and clicking it.
//
// # Waiting, and effects
//
// A page is ready when it is parsed and the work that it started has had a fair time, so a stalled image or an open event
// stream holds nothing up. A step waits for what it started: up to 2 s for a timer, 2.5 s for an animation and 3 s for a
// request. Only a step that did nothing waits a fixed time, 400 ms.
//
// A change counts if it can be traced to the action through timers, requests and messages, or if it has no known cause and
// that part of the page was still before. So a clock, a spinner, a ripple and a button's own focus are no effect. Nor is
// what would react to any click: a listener on the whole page that never asks what was pressed, a beacon, a session
// recorder's notes. A whole-page listener that does ask may be the control's own, so what it draws counts; what it only
// stores does not, unless the control has an onclick handler, as React gives it.
//
// A page can forge the tracer's hints, and so make a step wait or seem to have had an effect, as it could by really
// changing.
package browser
