package engines

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// Operands are the argument `args`: a list of strings, or an object.
type Operands struct {
	List   []string
	Object map[string]json.RawMessage
}

// UnmarshalJSON accepts either form.
func (o *Operands) UnmarshalJSON(data []byte) error {
	if data[0] == '{' {
		return json.Unmarshal(data, &o.Object)
	}
	return json.Unmarshal(data, &o.List)
}

// MarshalJSON gives the form that came.
func (o Operands) MarshalJSON() ([]byte, error) {
	if o.Object != nil {
		return json.Marshal(o.Object)
	}
	return json.Marshal(o.List)
}

// Bind gives each operand its name. "name=value" and "--name value" name themselves, and the rest take the
// names that are left, in their declared order. A value from an object keeps its JSON type.
func (o Operands) Bind(declared []string) (map[string]json.RawMessage, error) {
	bound := map[string]json.RawMessage{}
	for _, name := range slices.Sorted(maps.Keys(o.Object)) {
		if !slices.Contains(declared, name) {
			return nil, unknownOperand(name, declared)
		}
		bound[name] = o.Object[name]
	}
	positional, err := takeNamed(o.List, declared, bound)
	if err != nil {
		return nil, err
	}
	for _, name := range declared {
		if bound[name] == nil && len(positional) > 0 {
			bound[name], positional = quoted(positional[0]), positional[1:]
		}
	}
	if len(positional) > 0 {
		return nil, Invalid("args has no place for %.60q", positional[0]).WithHint("%s", takes(declared))
	}
	return bound, nil
}

// takeNamed binds the operands that name themselves, and gives the rest.
func takeNamed(list, declared []string, bound map[string]json.RawMessage) (positional []string, _ error) {
	unknown := "" // the first that looks like a name, and is none
	for i := 0; i < len(list); i++ {
		spelled, isFlag := strings.CutPrefix(list[i], "--")
		name, value, isPair := strings.Cut(spelled, "=")
		switch isNamed := isPair || isFlag; {
		case isNamed && bound[name] != nil:
			return nil, Invalid("args gives %q twice", name).WithHint("give it once")
		case isPair && slices.Contains(declared, name):
			bound[name] = quoted(value)
		case isFlag && slices.Contains(declared, name) && i+1 < len(list):
			i++
			bound[name] = quoted(list[i])
		case isNamed && isIdentifier(name) && (len(name) > 1 || isFlag):
			unknown = cmp.Or(unknown, name)
			fallthrough
		default:
			positional = append(positional, list[i])
		}
	}
	// By itself, and like no name, it is the words that were asked for, as PATH=/bin and --force are in a search.
	isWords := len(positional) == 1 && len(declared) > 0 && bound[declared[0]] == nil && DidYouMean(unknown, declared) == ""
	if unknown != "" && !isWords {
		return nil, unknownOperand(unknown, declared)
	}
	return positional, nil
}

// BindTheirs is Bind for names that an outside program has declared, which an error must quote.
func (o Operands) BindTheirs(declared []string) (map[string]json.RawMessage, error) {
	bound, err := o.Bind(declared)
	if misfit := AsError(err); misfit != nil {
		return nil, Invalid("args does not fit").Quoting(misfit.Message + "; " + misfit.Hint).WithHint("correct args and call again")
	}
	return bound, nil
}

// OperandText is a bound value as a program or a URL takes it.
func OperandText(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

func quoted(text string) json.RawMessage {
	value, _ := json.Marshal(text) // any string can be
	return value
}

// isIdentifier tells a misspelt name from a URL or a phrase that holds "=".
func isIdentifier(word string) bool {
	return word != "" && strings.Trim(strings.ToLower(word), "abcdefghijklmnopqrstuvwxyz0123456789_") == ""
}

func takes(declared []string) string {
	if len(declared) == 0 {
		return "it takes no args"
	}
	return "it takes " + strings.Join(declared, ", ") + `; write a value that holds "=" as name=value`
}

func unknownOperand(name string, declared []string) error {
	if slices.Contains(declared, name) {
		return Invalid("--%s has no value", name).WithHint("put it next in args")
	}
	if len(declared) == 0 {
		return Invalid("args has no place for %.60q", name).WithHint("%s", takes(declared))
	}
	return Invalid("args has no %.60q%s", name, DidYouMean(name, declared)).WithHint("%s", takes(declared))
}
