package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"browser-gateway/engines"
)

func (a *cli) readCommand() *cobra.Command {
	args := arguments{}
	command := &cobra.Command{
		Use:   "read SOURCE...",
		Short: "Read a page as Markdown",
		Long:  "Read a page as Markdown. A source is a URL, with or without https://, a file, or - for stdin.",
		Example: `  browser-gateway read go.dev/doc/faq --find "garbage collection"
  browser-gateway read notes.html --view outline`,
		RunE: func(command *cobra.Command, sources []string) error {
			if len(sources) == 0 && args["cursor"] == nil && args["session"] == nil {
				return errors.New("read needs a URL, a file or -")
			}
			if err := a.setSources(args, sources); err != nil {
				return err
			}
			a.startsDaemon = args["claims"] != nil
			return a.call(command.Context(), "browser_fetch", args)
		},
	}
	args.flags(command, "view", "find", "selector", "browser", "profile", "session", "max_chars", "limit", "cursor", "timeout_ms", "trace")
	args.listFlag(command, "claim", "claims", "a statement to check against the page")
	args.listFlag(command, "domain", "domains", "a site that may be opened")
	a.jsonFlag(command)
	return command
}

func (a *cli) verifyCommand() *cobra.Command {
	args := arguments{}
	var more []string
	command := &cobra.Command{
		Use:     "verify SOURCE CLAIM...",
		Aliases: []string{"quick"},
		Short:   "Check claims against a page",
		Long: "Check claims against a page: a URL, a file, or - for stdin. Exits with 1 unless every claim is supported.\n" +
			"With --session and no source, they are checked against that session's last page.",
		Example: `  browser-gateway verify example.com/pricing "The Starter plan costs \$29 a month."`,
		RunE: func(command *cobra.Command, operands []string) error {
			a.startsDaemon = true
			if args["session"] != nil && more == nil && (len(operands) == 0 || isClaim(operands[0])) {
				args.add("claims", operands...)
				a.allowAgain(args)
				return a.call(command.Context(), "browser_verify", args)
			}
			if len(operands) == 0 || len(operands) == 1 && args["claims"] == nil {
				return errors.New("verify needs a source and at least one claim")
			}
			if at := slices.IndexFunc(operands[1:], isAddress); at >= 0 {
				return engines.Invalid("%.100s is a URL, not a claim", operands[at+1]).WithHint("give each further source with --source")
			}
			args.add("claims", operands[1:]...)
			if err := a.setSources(args, append([]string{operands[0]}, more...)); err != nil {
				return err
			}
			return a.call(command.Context(), "browser_verify", args)
		},
	}
	args.flags(command, "browser", "session", "timeout_ms", "trace")
	args.listFlag(command, "claim", "claims", "a statement to check")
	args.listFlag(command, "domain", "domains", "a site that may be opened")
	command.Flags().StringArrayVar(&more, "source", nil, "a further source (may be repeated)")
	a.jsonFlag(command)
	return command
}

func isAddress(operand string) bool {
	return strings.Contains(operand, "://") && !strings.Contains(operand, " ")
}

// isClaim tells a sentence from a URL or a file.
func isClaim(operand string) bool {
	first, _, several := strings.Cut(operand, " ")
	return several && !strings.Contains(first, "://") && !exists(operand)
}
