// Package task runs a contract: steps under a guard, then checks that owe nothing to what the steps reported, then a
// bounded retry.
//
// Checks that fail are read again for 5 s, or a sixth of the deadline if that is more, and three times as long while the
// steps' own requests or timers are pending. Checks that hold are believed only once the page's writes to its own site are
// answered, and the steps' timers have had up to 2.5 s. A toast that merely goes away in that time still counts.
//
// With recover, any failure runs those steps, then those of the contract that are still undone, and verifies again. A step
// counts as having reached the server if any request began between it and the next action.
package task
