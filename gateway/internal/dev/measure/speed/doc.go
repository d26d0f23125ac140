// Package speed times the gateway beside other browser MCP servers, on the same Chromium and the same pages.
//
// It needs Linux, Chromium and npm, and installs the pinned peers into ~/.cache/browser-gateway-dev/peers.
//
//   - In each round the servers take turns. Each is started, warmed up, measured and ended, so only one runs at a time. A
//     figure is the median of the rounds. Use an idle machine, and compare only within a run.
//   - Every outcome is checked. A page shows a number that is new for each visit, and the form must reach the server with
//     each field right. One bad round makes the figure "wrong".
//   - Each server is used in its quickest way, with its default waits. Playwright MCP and DevTools MCP wait for the page to
//     settle after an action, and agent-browser does not. Its batch tool is on for the work, and off for start_ms and the
//     size of the tool list.
//   - shell_click_ms runs whole commands against a warm session: our act, and agent-browser's click and snapshot.
//   - busy_ms is by the page's own clock. The portal is a generated shop page with folded menus, icons and 2,000 rules of
//     style.
//   - Bytes are those of the replies' text. The gateway cuts the long page and the others do not, so long_whole_ms is the
//     even match.
package speed
