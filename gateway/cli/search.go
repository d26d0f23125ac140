package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/tidwall/gjson"

	"browser-gateway/engines"
	"browser-gateway/engines/search"
	"browser-gateway/gateway/reply"
)

const maxCandidatesBytes = 4 << 20

func (a *cli) searchCommand() *cobra.Command {
	args := arguments{}
	var deep, fromStdin bool
	var urls []string
	var site string
	command := &cobra.Command{
		Use:   "search [WORDS...]",
		Short: "Search the web, and check claims against what is found",
		Long: "Search the web. With --deep or --claim the top pages are read too, and the reply says what they settle.\n" +
			"Candidates given with --url, or as JSON on stdin with -, take the place of a provider's results.",
		Example: `  browser-gateway search go garbage collector tuning
  browser-gateway search --claim "Go 1.22 was released in February 2024."
  browser-gateway search --site docs.python.org/3/ "How do I limit lru_cache?"
  other-search --json ferry | browser-gateway search --deep "When does the ferry leave?" -`,
		RunE: func(command *cobra.Command, operands []string) error {
			if at := slices.Index(operands, "-"); at >= 0 {
				operands, fromStdin = slices.Delete(operands, at, at+1), true
			}
			if len(operands) == 0 && args["claims"] == nil && args["cursor"] == nil {
				return errors.New("search needs words, or a --claim")
			} else if a.cfgErr != nil {
				return a.cfgErr
			}
			args["query"] = strings.Join(operands, " ")
			if command.Flags().Changed("deep") {
				args["deep"] = deep
			}
			if site != "" {
				args["url"], args["deep"] = a.allow(site), true
			}
			for _, address := range urls {
				args.add("urls", a.allow(address))
			}
			if fromStdin {
				candidates, err := readCandidates(a.stdin)
				if err != nil {
					return err
				}
				args["candidates"] = candidates
			}
			a.items = printHits
			return a.call(command.Context(), "browser_search", args)
		},
	}
	command.Flags().BoolVar(&deep, "deep", false, "read the top pages, and give their best passages")
	command.Flags().StringVar(&site, "site", "", "search only the site that has this front page, with no provider")
	command.Flags().StringArrayVar(&urls, "url", nil, "a candidate page (may be repeated)")
	command.Flags().BoolVar(&fromStdin, "stdin-results", false, "take candidates as JSON on stdin; the same as -")
	args.flags(command, "since", "until", "language", "find", "browser", "provider", "model", "session", "max_chars", "limit", "cursor", "timeout_ms")
	args.listFlag(command, "claim", "claims", "a statement to check against the pages found")
	args.listFlag(command, "domain", "domains", "a site that may be opened")
	a.jsonFlag(command)
	return command
}

// readCandidates takes the shapes in which search services answer.
func readCandidates(stdin io.Reader) (candidates []search.Hit, err error) {
	const hint = `give a list of URLs or of objects with a url, by itself or under results, data, items, web.results or organic`
	data, err := io.ReadAll(io.LimitReader(stdin, maxCandidatesBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > maxCandidatesBytes:
		return nil, engines.Invalid("stdin has more than %d bytes", maxCandidatesBytes).WithHint("hand in fewer results")
	case !json.Valid(data):
		return nil, engines.Invalid("stdin is not JSON").WithHint(hint)
	}
	lists := gjson.GetManyBytes(data, "@this", "results", "data", "items", "web.results", "organic")
	at := slices.IndexFunc(lists, func(list gjson.Result) bool { return list.IsArray() && len(list.Array()) > 0 })
	if at < 0 {
		return nil, engines.Invalid("stdin has no candidates").WithHint(hint)
	}
	for i, entry := range lists[at].Array() {
		text := func(name string) string { return entry.Get(name).Str }
		hit := search.Hit{
			URL: cmp.Or(entry.Str, text("url"), text("link"), text("href")), Title: cmp.Or(text("title"), text("name")),
			Snippet: cmp.Or(text("snippet"), text("description"), text("content"), text("body")),
		}
		if hit.URL == "" {
			return nil, engines.Invalid("candidate %d on stdin has no url", i+1).WithHint(hint)
		}
		candidates = append(candidates, hit)
	}
	return candidates, nil
}

func printHits(out screen, items []json.RawMessage) {
	for _, item := range items {
		text := func(name string) string { return inert(gjson.GetBytes(item, name).Str) }
		if title := text("title") + text("under"); title != "" {
			out.line("%s", out.styled(bold, title))
		}
		if official := text("official"); official != "" {
			out.line("%s %s", text("url"), out.styled(dim, "(official: "+official+")"))
		} else {
			out.line("%s", text("url"))
		}
		for line := range strings.Lines(text("snippet") + text("passages") + text("passage")) {
			if line = strings.TrimRight(line, "\n"); line != "" {
				out.line("    %s", line)
			}
		}
		out.line("")
	}
}

// printInquiry shows a deep search: the passages, the verdicts across all pages, then the ledger.
func printInquiry(out, aside screen, result *reply.Result, ledger *search.Ledger) {
	for _, one := range result.Pages {
		if one.Error != nil || one.Warnings != nil {
			aside.line("%s", aside.styled(dim, inert(one.URL)))
			printProblems(aside, one)
		}
	}
	printHits(out, result.Items)
	result.Items, result.Pages = nil, nil
	printBody(out, result)
	out.line("%s %s", out.styled(bold, "ledger:"), ledger.Summary())
	if e := ledger.Escalation; e != nil {
		out.line("  %s", inert(ledger.Escalated()))
		for _, said := range e.BorneOut {
			out.line("    %s %s", inert(said.Text), out.styled(dim, inert(said.URL)))
		}
	}
	for _, group := range ledger.Groups() {
		for _, entry := range group.Entries {
			if result.ClaimOutcomes != nil && entry.Next == "" {
				continue
			}
			out.line("  %s: %s", group.Name, inert(entry.Text))
			if entry.Quote != "" {
				out.line("    “%s” %s", inert(entry.Quote), out.styled(dim, inert(entry.URL)))
			}
			if entry.Next != "" {
				out.line("    %s", out.styled(dim, "next: "+entry.Next))
			}
		}
	}
	result.Content, result.ClaimOutcomes = "", nil
}
