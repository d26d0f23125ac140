package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"browser-gateway/adapters/runway"
	"browser-gateway/config"
)

func (a *cli) runwayCommand() *cobra.Command {
	args := arguments{}
	command := &cobra.Command{
		Use:   "runway COMMAND [PAGE | URL]",
		Short: "Look at Runway in your own signed-in browser; nothing is clicked",
		Long: "It needs BROWSER_GATEWAY_ALLOW_SESSION_AUTH, and a profile from `login`. A PAGE is apps, custom-tools or recents.\n\n" +
			"  selectors  the pages, and how each part is found\n" +
			"  status     the credits, and whether jobs are running\n" +
			"  open       a page's text\n" +
			"  preflight  the status, and which parts the page has\n" +
			"  poll       wait up to 10 minutes for the jobs to end; exits with 5 while they run",
		Example: `  browser-gateway runway preflight custom-tools
  browser-gateway runway poll recents`,
		ValidArgs: runway.Commands(),
		Args:      cobra.RangeArgs(1, 2),
		RunE: func(command *cobra.Command, operands []string) error {
			if args["command"] = operands[0]; args["timeout_ms"] == nil && operands[0] == "poll" {
				args["timeout_ms"] = config.MaxTimeout.Milliseconds()
			}
			for _, place := range operands[1:] {
				if strings.Contains(place, "://") {
					args["url"] = place
				} else {
					args.add("args", place)
				}
			}
			return a.call(command.Context(), "browser_runway", args)
		},
	}
	args.flags(command, "profile", "view", "find", "max_chars", "timeout_ms")
	a.jsonFlag(command)
	return command
}
