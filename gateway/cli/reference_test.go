package cli

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/gateway"
	"browser-gateway/gateway/tools"
)

var updateReference = flag.Bool("update-reference", false, "write docs/reference.md")

func TestReference(t *testing.T) {
	const path, command = "../../docs/reference.md", "go test ./gateway/cli -run TestReference -update-reference"
	var m manual
	m.text("# Reference")
	m.text("Generated from the code by `%s`.", command)
	m.text("[Tools](#tools) · [Arguments](#arguments) · [Statuses and codes](#statuses-and-codes) · [Variables](#variables) · [Commands](#commands)")
	m.tools()
	m.arguments()
	m.outcomes()
	m.variables()
	m.commands()
	want := strings.TrimSpace(m.String()) + "\n"

	if *updateReference {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("docs/reference.md is missing or out of date; run: %s", command)
	}
}

// manual writes Markdown.
type manual struct{ strings.Builder }

func (m *manual) text(format string, values ...any) { fmt.Fprintf(m, "\n"+format+"\n", values...) }

func (m *manual) table(headings ...string) {
	m.WriteString("\n")
	m.row(headings...)
	m.WriteString(strings.Repeat("|---", len(headings)) + "|\n")
}

func (m *manual) row(cells ...string) {
	for _, cell := range cells {
		m.WriteString("| " + strings.NewReplacer("|", `\|`, "<", `\<`).Replace(cell) + " ")
	}
	m.WriteString("|\n")
}

func (*manual) code(names ...string) string { return "`" + strings.Join(names, "`, `") + "`" }

func (m *manual) tools() {
	m.text("## Tools")
	m.text("`%sTOOLS` chooses which are listed: tool names and sets, with commas between.", config.Prefix)
	m.text("The server's instructions to the model:")
	m.text("> %s", strings.ReplaceAll(tools.Instructions, "<", `\<`))
	for _, tool := range registry.Tools {
		listed := "all"
		if tool.Listed != nil {
			listed = m.code(tool.Listed...)
		}
		sets := m.code(slices.Concat(tool.Sets, []string{"all"})...)
		if tool.Gate != "" {
			sets += "; `default` when its permission is on"
		} else if tool.WhenUsable {
			sets += "; `default` when found"
		}
		m.text("### %s", tool.Name)
		m.text("%s", tool.Description)
		m.text("Sets: %s. Arguments: %s.", sets, listed)
	}
}

func (m *manual) arguments() {
	m.text("## Arguments")
	m.text("A number or list sent as a string is accepted, and so is one string where a list is wanted. " +
		"`null`, `\"\"`, `0` and `false` count as not set, except that `max_retries` may be 0 and `deep` false. An unknown argument is an error that names the nearest known one.")
	m.table("Argument", "Type", "At most", "Meaning")
	for _, argument := range registry.Arguments {
		kind, limit := string(argument.Kind), fmt.Sprint(argument.Max)
		switch {
		case argument.Enum != nil:
			kind, limit = m.code(argument.Enum...), ""
		case argument.Kind == engines.Object || argument.Kind == engines.Boolean:
			limit = ""
		case argument.MaxEach > 0:
			limit += fmt.Sprintf(", of %d bytes each", argument.MaxEach)
		case argument.Kind == engines.String:
			limit += " bytes"
		}
		m.row(m.code(argument.Name), kind, limit, argument.Help)
	}
}

func (m *manual) outcomes() {
	m.text("## Statuses and codes")
	m.text("Every status but `succeeded`, `empty` and `pending` is an MCP error, with its code in `error`. Other codes are in `warnings`. " +
		"A command that succeeds exits with 0, or with 1 if a claim is not supported.")
	m.table("Code", "Status", "Exit", "Meaning")
	for _, outcome := range registry.Codes {
		m.row(m.code(string(outcome.Code)), m.code(string(outcome.Status)), fmt.Sprint(outcome.Exit), outcome.Meaning)
	}
}

func (m *manual) variables() {
	m.text("## Variables")
	m.text("A permission is on at `1` or `true`, and comes only from the environment. An empty variable counts as unset.")
	m.table("Variable", "Default", "Meaning")
	for _, variable := range config.Variables() {
		m.row(m.code(variable.Name), variable.Default, variable.Meaning)
	}
}

func (m *manual) commands() {
	m.text("## Commands")
	m.text("Results go to stdout; progress and problems go to stderr. Colour is used only on a terminal, and `NO_COLOR` turns it off.")
	m.subcommands(new(cli).root())
}

func (m *manual) subcommands(parent *cobra.Command) {
	for _, command := range parent.Commands() {
		var help strings.Builder
		command.SetOut(&help)
		command.Help()
		m.text("### %s", strings.TrimPrefix(command.CommandPath(), gateway.Name+" "))
		m.text("```text\n%s\n```", strings.TrimSpace(help.String()))
		m.subcommands(command)
	}
}
