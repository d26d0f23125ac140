// The tracer: the only script of ours in the page's own world, since only there can timers, requests and listeners be
// seen. It decides nothing, and reads only what the page logs or copies. A page can silence it or forge its hints,
// which can only make us wait wrongly, credit a change to the wrong cause, or misreport those two.

import { traceChanges } from "./changes.js";
import { traceCopying } from "./clipboard.js";
import { traceConsole } from "./console.js";
import { connect } from "./hints.js";
import { traceWork } from "./work.js";

if (connect()) {
  traceWork();
  traceChanges();
  traceCopying();
  traceConsole();
}
