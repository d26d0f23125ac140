// Package export turns a session's journal into a task file, with checks proposed from what each step was seen to do.
//
// A ref becomes its role and name, or else a selector. Left out are steps that failed, did nothing or only looked, eval, a
// write that was refused and later got through, and a URL's credentials. A wait, and text that confirms a step on the way,
// become expect steps. A step's first two writes to the page's own site, or the last step's read, become request checks,
// unless the page also makes them unasked. The last URL and the text that the last step brought become checks too, without
// counts once the server has stored something.
package export
