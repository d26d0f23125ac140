package config

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Variable describes one setting, for the manual.
type Variable struct {
	Name, Default, Meaning string

	field reflect.StructField
}

// Variables lists every setting, in the order of Config's fields.
func Variables() []Variable {
	return append(variablesOf(reflect.TypeFor[Config]()),
		Variable{Name: secretPrefix + "NAME", Default: "none", Meaning: "A secret called NAME. It is redacted from every result, log and stored file."},
		Variable{Name: secretPrefix + "NAME" + hostsSuffix, Default: "none", Meaning: "The sites, subdomains included, where that secret may be filled or sent."},
		Variable{Name: headerPrefix + "NAME", Default: "none", Meaning: "A header for those sites, such as Authorization: Bearer {{secret:NAME}}. The value basic sends a secret of the form user:password as HTTP Basic."})
}

func variablesOf(t reflect.Type) []Variable {
	var variables []Variable
	for field := range t.Fields() {
		if name := field.Tag.Get("env"); name != "" {
			fallback := cmp.Or(field.Tag.Get("envDefault"), field.Tag.Get("default"))
			variables = append(variables, Variable{name, fallback, field.Tag.Get("doc"), field})
		} else if field.Type.Kind() == reflect.Struct {
			variables = append(variables, variablesOf(field.Type)...)
		}
	}
	return variables
}

func variableOf(fieldName string) string {
	variables := Variables()
	return variables[slices.IndexFunc(variables, func(v Variable) bool { return v.field.Name == fieldName })].Name
}

// oddities finds switches that look meant to be on, and misspelled variables.
func (c *Config) oddities() []string {
	var warnings []string
	variables := Variables()
	for _, name := range slices.Sorted(maps.Keys(c.environ)) {
		if !strings.HasPrefix(name, Prefix) || strings.HasPrefix(name, secretPrefix) || strings.HasPrefix(name, headerPrefix) {
			continue
		}
		at := slices.IndexFunc(variables, func(v Variable) bool { return v.Name == name })
		switch value := c.environ[name]; {
		case at < 0:
			warnings = append(warnings, name+" is not a variable of this version, and is ignored")
		case variables[at].field.Type == reflect.TypeFor[Switch]() && Switch(value).odd():
			warnings = append(warnings, fmt.Sprintf("%s=%q leaves it off; only 1 or true turns it on", name, value))
		case variables[at].field.Type == reflect.TypeFor[Hosts]() && slices.Contains([]string{"yes", "on", "all"}, strings.ToLower(value)):
			warnings = append(warnings, fmt.Sprintf("%s=%q is read as a host's name; 1 means every private address", name, value))
		}
	}
	return warnings
}
