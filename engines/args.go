package engines

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"browser-gateway/config"
)

// Args are a request's arguments, already coerced to their declared types.
type Args map[string]json.RawMessage

// Has reports whether the argument was given.
func (a Args) Has(name string) bool { return a[name] != nil }

// Unset reports whether the argument holds the 0 or false with which some hosts fill those that are not used.
func (a Args) Unset(name string) bool { return string(a[name]) == "0" || string(a[name]) == "false" }

// Text is the value of a string argument, or "".
func (a Args) Text(name string) string {
	var text string
	_ = json.Unmarshal(a[name], &text) // absent or of another type: ""
	return text
}

// Set gives an argument a value, which must be one that JSON can hold.
func (a Args) Set(name string, value any) { a[name], _ = json.Marshal(value) }

// Decode fills the struct that into points to. An argument that is neither one of
// its fields nor the pipeline's is an error, so that none is ever ignored,
// unless it is Unset.
func (a Args) Decode(into any) error {
	var own []string
	for _, field := range reflect.VisibleFields(reflect.TypeOf(into).Elem()) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
			own = append(own, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(a)) {
		common, _ := CommonArguments.Lookup(name)
		if !slices.Contains(own, name) && common.Scope == ForEngine && !a.Unset(name) {
			return Invalid("the engine that this request routes to does not support %q", name).
				WithHint("leave %s out; the engine takes %s", name, strings.Join(own, ", "))
		}
	}
	return a.Peek(into)
}

// Peek fills the struct that into points to, and leaves other arguments alone.
func (a Args) Peek(into any) error {
	whole, err := json.Marshal(a)
	if err == nil {
		err = json.Unmarshal(whole, into)
	}
	if err != nil && !HasCode(err, CodeInvalidRequest) {
		return Invalid("the arguments do not fit: %v", err).WithHint("check them against the tool's schema")
	}
	return err
}

// DidYouMean ends a message about an unknown word with the known one that is near it, if there is one.
func DidYouMean(word string, known []string) string { return config.DidYouMean(word, known) }
