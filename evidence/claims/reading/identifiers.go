package reading

import (
	"regexp"
	"strings"
)

var identifierForm = regexp.MustCompile(`(?:^|[^\w-])(--?[A-Za-z][\w-]*)|([A-Za-z_]\w+(?:(?:\.|::)[A-Za-z_]\w+)+|[A-Za-z0-9]*_\w+)`)

// Identifiers returns a text's flags, such as --hard, and its names with an underscore or dots, in lower case.
func Identifiers(text string) (found []string) {
	for word := range strings.FieldsSeq(text) {
		if !strings.ContainsAny(strings.TrimRight(word, ".:"), "-_.:") {
			continue
		}
		for _, match := range identifierForm.FindAllStringSubmatch(word, -1) {
			found = append(found, strings.ToLower(match[1]+match[2]))
		}
	}
	return found
}
