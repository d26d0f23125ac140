// Package widgets plays MiniWoB++ with scripted solvers that see only the gateway's text replies, and compares each
// snapshot with Chromium's accessibility tree.
//
// MiniWoB++ (https://github.com/Farama-Foundation/miniwob-plusplus, MIT) is installed with pip. A solver uses no eval,
// css=, point= or see=. An episode is solved if the page gives the full reward, which is read over a separate connection.
//
// After every call, each interactive node of the top frame's accessibility tree must have a line with its role and name. A
// native option counts if its list's line has it, and a control inside one of the same name counts with that one. Each
// state that the tree gives a listed node counts once. -page URL makes this comparison alone, on an application on
// loopback.
package widgets
