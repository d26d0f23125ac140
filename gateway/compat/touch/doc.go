// Package touch is touch-browser's tools, as a front over the gateway's own.
//
// tb_open is view=full, or view=snapshot in a session with a browser. Its blocks are the lines of the content, with no
// refs, and selectionScore only follows the rank. Tabs are t1, t2 and so on. A stored secret is for one targetRef on the
// origin that is open. Both research profiles forbid actions, and a supervised one is refused while its gate is closed.
// Telemetry is the last 200 calls, in memory. A session's recorded pages outlast it.
package touch
