package budget

import "time"

// KeepWarm is how long browsers, workers and what was read stay in memory after their last use.
// A minute later the gateway is back at its idle size.
const KeepWarm = 4 * time.Minute
