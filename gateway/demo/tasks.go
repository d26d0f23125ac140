package demo

import (
	"embed"

	"browser-gateway/engines"
)

//go:embed tasks
var contracts embed.FS

// Scenario is a contract for the site's booking page, and how it must end.
type Scenario struct {
	Name, Note string
	Needs      string       // a component of setup, besides the browser
	Code       engines.Code // "" for success
	Bookings   int          // that reach the server
}

// Scenarios are those of `demo tasks`.
func Scenarios() []Scenario {
	return []Scenario{
		{Name: "dom", Note: "A form is filled in, and the page and the network bear it out.", Bookings: 1},
		{Name: "visual", Note: "The button is only drawn on a canvas, so OCR finds it.", Needs: "vision", Bookings: 1},
		{Name: "false-success", Note: "The click is delivered, and the button does nothing.", Code: engines.CodeClickNoEffect},
		{Name: "verifier-retry", Note: "The same dead button, and a replan that uses the one that works.", Bookings: 1},
		{Name: "policy-block", Note: "Enter in the form would set off a control that the task forbids.", Code: engines.CodeUnsafeActionBlocked},
	}
}

// Contract is the scenario's file.
func (s Scenario) Contract() []byte {
	data, _ := contracts.ReadFile("tasks/" + s.Name + ".yaml") // a missing one fails as an empty file
	return data
}
