package cli

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"browser-gateway/adapters"
	"browser-gateway/adapters/catalog"
	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/gateway"
)

func (a *cli) siteCommand() *cobra.Command {
	args := arguments{}
	subcommands := []string{"list", "search", "describe", "check", "test"}
	command := &cobra.Command{
		Use:   "site [SITE/COMMAND [ARG...] | list | search WORDS | describe NAME | check [NAME] | test [NAME]]",
		Short: "Get a site's data as records, through an adapter",
		Long: "An ARG is name=value, or a value in the adapter's order. Records are printed as lines of JSON.\n\n" +
			"  list, search  the adapters\n" +
			"  describe      one's arguments, fields and example\n" +
			"  check         run the examples against the real sites, and report those that have changed\n" +
			"  test          run the case files of your own adapters, with no network",
		Example: `  browser-gateway site search papers
  browser-gateway site github/repos "mcp server" sort=stars --limit 10`,
		ValidArgs: subcommands,
		Args:      cobra.ArbitraryArgs,
		RunE: func(command *cobra.Command, operands []string) error {
			if len(operands) == 0 || len(operands) == 1 && !strings.Contains(operands[0], "/") && !slices.Contains(subcommands, operands[0]) {
				operands = append([]string{"list"}, operands...)
			}
			first, rest := operands[0], operands[1:]
			switch {
			case !slices.Contains(subcommands, first):
				args["adapter"], args["args"] = first, rest
				return a.call(command.Context(), "browser_adapter", args)
			case first == "search":
				args["query"] = strings.Join(rest, " ")
			case len(rest) > 1:
				return engines.Invalid("site %s takes one name, not %d", first, len(rest)).WithHint("see `%s --help`", command.CommandPath())
			default:
				args["adapter"] = strings.Join(rest, "")
			}
			args["command"], a.items = first, printTable
			if first == "describe" {
				a.items = printDescriptions
			}
			if args["max_chars"] == nil {
				args["max_chars"] = config.MaxChars
			}
			return a.call(command.Context(), "browser_adapter", args)
		},
	}
	args.listFlag(command, "claim", "claims", "a statement to check against the records")
	args.flags(command, "limit", "find", "max_chars", "session", "timeout_ms")
	a.jsonFlag(command)
	return command
}

// printTable lays out the catalog, or how its checks went.
func printTable(out screen, items []json.RawMessage) {
	var table strings.Builder
	columns := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	for _, item := range items {
		var row struct{ Name, Description, Case, Outcome, Detail string }
		_ = json.Unmarshal(item, &row) // the catalog wrote it
		fmt.Fprintf(columns, "%s\t%s\n", strings.TrimSpace(row.Name+" "+row.Case), strings.Join(strings.Fields(row.Description+row.Outcome+" "+row.Detail), " "))
	}
	_ = columns.Flush() // into memory
	out.line("%s", inert(strings.TrimRight(table.String(), "\n")))
}

func printDescriptions(out screen, items []json.RawMessage) {
	for _, item := range items {
		var info adapters.Info
		_ = json.Unmarshal(item, &info) // the catalog wrote it
		out.line("%s\n%s", out.styled(bold, inert(info.Name+" "+catalog.Usage(info))), inert(strings.TrimSpace(info.Description+" "+info.Note)))
		for _, argument := range info.Args {
			help := argument.Help
			if argument.Enum != nil {
				help = strings.Join(argument.Enum, ", ") + ". " + help
			}
			if argument.Default != "" {
				help += " Default " + argument.Default + "."
			}
			out.line("  %-12s %s", inert(argument.Name), inert(strings.TrimSpace(help)))
		}
		for _, line := range [][2]string{{"fields", strings.Join(info.Fields, ", ")}, {"example", exampleOf(info)}, {"docs", info.Docs}, {"file", info.File}} {
			if line[1] != "" {
				out.line("%s: %s", line[0], inert(line[1]))
			}
		}
		out.line("")
	}
}

// exampleOf is a command that runs the adapter; "" if it needs arguments and its file suggests none.
func exampleOf(info adapters.Info) string {
	if _, err := info.Bind(engines.Operands{List: info.Example}); err != nil {
		return ""
	}
	example := gateway.Name + " site " + info.Name
	for _, operand := range info.Example {
		if strings.ContainsAny(operand, " \"'<>|&;$?*()") {
			operand = "'" + strings.ReplaceAll(operand, "'", `'\''`) + "'"
		}
		example += " " + operand
	}
	return example
}
