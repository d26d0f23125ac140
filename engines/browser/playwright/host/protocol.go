// Package host is the part of the Playwright driver that runs in a worker, since
// playwright-go takes no context and does not recover from its own panics.
// This file is all that the gateway's side sees of it.
package host

import (
	"encoding/json"

	"browser-gateway/config"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/engines/subprocess/worker"
)

// Name is the worker's.
const Name = "playwright"

type none = worker.None

// To addresses a value to a context or a tab.
type To[V any] struct {
	ID    int
	Value V
}

// Launch is driver.Options as data, with the browser to run. Contexts with the same Browser share a process where they can.
type Launch struct {
	Browser                      Browser
	ProfileDir, Proxy, Downloads string
	Scripts                      driver.Scripts
}

// Browser is a program and how to start it.
type Browser struct {
	Name   string // chromium, firefox or webkit
	Path   string // "" is Playwright's own build
	Headed bool

	Server config.Endpoint // a Playwright server that starts it; "" for this machine
}

// Evaluation is a function's value, or what it threw.
type Evaluation struct {
	Value  json.RawMessage
	Thrown driver.ScriptError
}

// Reply closes a dialog.
type Reply struct {
	Accept bool
	Text   string
}

// TabEvent is a driver.Event with numbers for its tabs.
type TabEvent struct {
	Context, Tab, Opener int
	Event                driver.Event
}

// Line is for the gateway's log.
type Line struct{ Message, Browser string }

// What the gateway asks of the worker. Start and Patch take the driver's folder.
const (
	Start worker.Method[string, none] = "start"
	Patch worker.Method[string, none] = "patch"
	Ping  worker.Method[none, none]   = "ping"
	Quit  worker.Method[none, none]   = "quit"

	Open         worker.Method[To[Launch], none]          = "open"
	NewTab       worker.Method[To[none], int]             = "newTab"
	Cookies      worker.Method[To[none], []driver.Cookie] = "cookies"
	SetCookies   worker.Method[To[[]driver.Cookie], none] = "setCookies"
	HoldAll      worker.Method[To[bool], none]            = "holdAll"
	CloseContext worker.Method[To[none], none]            = "closeContext"

	Go          worker.Method[To[driver.Move], none]         = "go"
	Origin      worker.Method[To[driver.Frame], string]      = "origin"
	Eval        worker.Method[To[driver.Call], Evaluation]   = "eval"
	Child       worker.Method[To[driver.Call], driver.Frame] = "child"
	ClosedRoots worker.Method[To[driver.Call], none]         = "closedRoots"
	Input       worker.Method[To[[]driver.Input], none]      = "input"
	Answer      worker.Method[To[Reply], none]               = "answer"
	Emulate     worker.Method[To[driver.Emulation], none]    = "emulate"
	Capture     worker.Method[To[driver.Capture], []byte]    = "capture"
	Body        worker.Method[To[string], []byte]            = "body"
	RequestBody worker.Method[To[string], []byte]            = "requestBody"
	CloseTab    worker.Method[To[none], none]                = "closeTab"

	CancelDownload worker.Notice[string] = "cancelDownload"
)

// What the worker asks and tells the gateway.
const (
	Admit    worker.Method[To[driver.Request], driver.Admission] = "admit"
	Happened worker.Notice[TabEvent]                             = "happened"
	Logged   worker.Notice[Line]                                 = "logged"
)
