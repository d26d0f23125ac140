// Package external drives three outside programs: PinchTab, bb-browser and Agent Reach. They dial and act on their own, so
// all that reaches their command line is allowed by list, and what they answer is checked rather than believed.
//
// PinchTab exits with 0 on the browser's error page and when a wait runs out, which are failures here, and reports an error
// for a click that navigates, which is none. Nothing is shown of a tab on a page that the guard denies. After eval, the
// page proves no claim until the next nav. The built-in engine that replaces it has no count, focus or XPath targets.
//
// bb-browser drops the name of a --name, so values are passed in declared order, and none may start with a dash. An adapter
// with no domain needs the gate session_auth. bb-browser may update its adapters by itself.
//
// A server that a program detaches lives on.
package external
