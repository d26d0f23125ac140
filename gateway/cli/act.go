package cli

import (
	"errors"
	"net"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"browser-gateway/engines/browser"
	"browser-gateway/engines/browser/step"
)

func (a *cli) actCommand() *cobra.Command {
	args := arguments{}
	command := &cobra.Command{
		Use:   "act [URL] [STEP...]",
		Short: "Drive a page, and say what each step did",
		Long: "Drive a page, and say what each step did. With no step it prints the page's controls and their refs.\n" +
			"With --session the page stays live, and a later command carries on without the URL.\n\nA step is one of:\n  " + strings.ReplaceAll(step.Forms, "\n", "\n  ") +
			"\n\nA TARGET is a name or label, a ref (e12), button \"Save\", css=SELECTOR, point=X,Y or see=DRAWN LABEL.",
		Example: `  browser-gateway act localhost:3000 'fill Email with a@b.c' 'click Save'
  browser-gateway act shop.example --session shop 'click Add to basket'
  browser-gateway act --session shop 'click Basket' --claim 'The basket has 1 item.'`,
		RunE: func(command *cobra.Command, operands []string) error {
			if err := a.setOperands(args, operands); err != nil {
				return err
			}
			return a.call(command.Context(), "browser", args)
		},
	}
	a.actFlags(command, args)
	return command
}

func (a *cli) actFlags(command *cobra.Command, args arguments) {
	args.flags(command, "session", "profile", "engine", "browser", "view", "find", "selector", "max_chars", "timeout_ms", "trace")
	args.listFlag(command, "claim", "claims", "a statement to check against the page after the steps")
	args.listFlag(command, "domain", "domains", "a site that may be opened")
	a.jsonFlag(command)
}

// setOperands makes the arguments of act whole.
func (a *cli) setOperands(args arguments, operands []string) error {
	if len(operands) == 0 && args["session"] == nil {
		return errors.New("act needs a URL, or a --session to carry on")
	}
	if len(operands) > 0 && !isStep(operands[0]) {
		if err := a.setSources(args, operands[:1]); err != nil {
			return err
		}
		operands = operands[1:]
	} else {
		a.allowAgain(args)
	}
	a.unsaved, a.startsDaemon, args["intent"] = true, true, "dom_interaction"
	if args["browser"] != nil && args["engine"] == nil {
		args["engine"] = "playwright"
	}
	return a.setSteps(args, operands)
}

// allowAgain lets a session carry on at the local host or file where an earlier command was allowed to leave it.
// A site's name is not allowed again, since it may have come to stand for a private address.
func (a *cli) allowAgain(args arguments) {
	session, named := args["session"].(string)
	if !named || a.cfgErr != nil {
		return
	}
	for _, address := range browser.StoredURLs(a.cfg.Home, session) {
		if u, err := url.Parse(address); err == nil && (u.Scheme == "file" || u.Hostname() == "localhost" || net.ParseIP(u.Hostname()) != nil) {
			a.allow(address)
		}
	}
}

// isStep tells "back" and "click Save" from a URL or a file.
func isStep(operand string) bool {
	_, err := step.Parse(operand)
	return !exists(operand) && (err == nil || strings.Contains(operand, " ") && !strings.Contains(operand, "://"))
}

// setSteps reads the steps. The host or file that the operator types in one is allowed, as a source is.
func (a *cli) setSteps(args arguments, sentences []string) error {
	if a.cfgErr != nil {
		return a.cfgErr
	}
	steps := make([]step.Step, len(sentences))
	for i, sentence := range sentences {
		s, err := step.Parse(sentence)
		if err != nil {
			return err
		}
		if opens := s.AsNavigation(); opens.Has(step.Navigates) && !step.IsRelative(opens.Value) {
			s.Value = strings.TrimSuffix(s.Value, opens.Value) + a.allow(opens.Value)
		} else if path, err := filepath.Abs(s.Value); s.Has(step.ReadsFile) && err == nil && exists(path) {
			s.Value, a.cfg.TypedFiles = path, append(a.cfg.TypedFiles, path)
		}
		steps[i] = s
	}
	args["steps"] = steps
	return nil
}
