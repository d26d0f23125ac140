package cli

import (
	"strings"

	"browser-gateway/engines"
	"browser-gateway/gateway/app"

	"github.com/spf13/cobra"
)

// registry describes the arguments from which flags are made.
var registry = app.Catalog()

// arguments are a tool's arguments, as flags and operands fill them in.
type arguments map[string]any

// flags adds a flag for each named argument: max_chars becomes --max-chars.
// Values stay text, since the pipeline coerces and checks them.
func (args arguments) flags(command *cobra.Command, names ...string) {
	for _, name := range names {
		argument, _ := registry.Arguments.Lookup(name)
		help := argument.Help
		if argument.Enum != nil {
			help = strings.Join(argument.Enum, ", ") + ". " + help
		}
		flag := command.Flags().VarPF(argumentFlag{args, argument}, strings.ReplaceAll(name, "_", "-"), "", help)
		if argument.Kind == engines.Boolean {
			flag.NoOptDefVal = "true"
		} else if argument.Enum != nil && !command.CompletionOptions.DisableDefaultCmd {
			_ = command.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(argument.Enum, cobra.ShellCompDirectiveNoFileComp)) // the flag is new
		}
	}
}

// listFlag adds a flag that gives one entry of a list argument each time.
func (args arguments) listFlag(command *cobra.Command, flag, name, help string) {
	argument, _ := registry.Arguments.Lookup(name)
	command.Flags().Var(argumentFlag{args, argument}, flag, help+" (may be repeated)")
}

func (args arguments) add(name string, values ...string) {
	list, _ := args[name].([]string)
	args[name] = append(list, values...)
}

type argumentFlag struct {
	into arguments
	engines.Argument
}

func (f argumentFlag) String() string { return "" }

func (f argumentFlag) Type() string {
	switch f.Kind {
	case engines.Integer:
		return "number"
	case engines.Boolean:
		return "bool"
	}
	return "text"
}

func (f argumentFlag) Set(value string) error {
	if f.Kind == engines.Strings {
		f.into.add(f.Name, value)
	} else {
		f.into[f.Name] = value
	}
	return nil
}
