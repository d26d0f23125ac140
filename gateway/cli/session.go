package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"browser-gateway/config"
)

func (a *cli) sessionCommand() *cobra.Command {
	args := arguments{"limit": 1000, "max_chars": config.MaxChars}
	var live bool
	command := &cobra.Command{
		Use:   "session [list | status | close | delete | export | synthesize | replay] [NAME]",
		Short: "List or close sessions, export one as a task, sum it up, or check its history again",
		Long: "A command with --session NAME records its page and verdicts there.\n\n" +
			"  list, status  the sessions, with their tabs and history\n" +
			"  export        its steps as a task file, with checks proposed from what they did\n" +
			"  synthesize    every claim with its citations, as Markdown or with --json\n" +
			"  replay        check the stored pages and give the verdicts again, offline\n" +
			"  close         end the tabs and drop the cookies and steps, and keep the history\n" +
			"  delete        close, and delete the history",
		Example: `  browser-gateway verify example.com/pricing "There is a free plan." --session plans
  browser-gateway session synthesize plans > plans.md
  browser-gateway session replay plans --live
  browser-gateway session export shop > checkout.yaml`,
		Args:      cobra.MaximumNArgs(2),
		ValidArgs: []string{"list", "status", "close", "delete", "export", "synthesize", "replay"},
		RunE: func(command *cobra.Command, operands []string) error {
			operands = append(operands, "", "")
			args["command"], args["session"] = cmp.Or(operands[0], "list"), operands[1]
			if live {
				args.add("args", "live=true")
			}
			if a.asJSON {
				args["format"] = "json"
			}
			return a.call(command.Context(), "browser_session", args)
		},
	}
	command.Flags().BoolVar(&live, "live", false, "with replay: read the pages again, and say what has changed")
	args.flags(command, "cursor", "timeout_ms")
	a.jsonFlag(command)
	return command
}
