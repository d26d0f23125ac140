package hosts

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"browser-gateway/engines"
)

// Entry tells a host how to start the gateway.
type Entry struct {
	Name    string
	Command string
	Env     map[string]string
}

// launch is a new entry as the files hold it.
type launch struct {
	Type    string            `json:"type,omitempty" toml:"type,omitempty"`
	Command string            `json:"command" toml:"command"`
	Args    []string          `json:"args" toml:"args"`
	Env     map[string]string `json:"env,omitempty" toml:"env,omitempty,inline"`

	Approval  string   `json:"-" toml:"default_tools_approval_mode,omitempty"`
	Inherited []string `json:"-" toml:"env_vars,omitempty"`
}

// syntax edits the text of one kind of file. A path is a chain of keys.
type syntax interface {
	decode(text string) (map[string]any, error)
	set(text string, path []string, value any) (string, error)
	remove(text string, path []string) (string, error)
}

// errNotOurs is an entry that has the wanted name, and starts something else.
var errNotOurs = errors.New("it starts another program")

// Print gives the whole text of a file that holds the entry alone.
func (h Host) Print(e Entry) (string, error) { return h.with("", e) }

// Add writes the entry. One that is there gets the command and the variables, and keeps all else.
func (h Host) Add(e Entry) (changed bool, err error) {
	changed, err = h.edit(e.Name, func(text string) (string, error) { return h.with(text, e) })
	if errors.Is(err, errNotOurs) {
		err = engines.Invalid("%s has an entry %q that starts another program", h.File, e.Name).WithHint("choose another name with --name")
	}
	return changed, err
}

// Remove deletes the entry, if it is there and starts the gateway.
func (h Host) Remove(e Entry) (changed bool, err error) {
	return h.edit(e.Name, func(text string) (string, error) {
		old, err := h.find(text, e)
		if old == nil || err != nil {
			if errors.Is(err, errNotOurs) {
				err = nil
			}
			return text, err
		}
		if text, err = h.syntax.remove(text, []string{h.servers, e.Name}); err != nil {
			return "", err
		}
		if left, err := h.find(text, e); left != nil || err != nil {
			return "", errUnusual
		}
		return text, nil
	})
}

func (h Host) with(text string, e Entry) (string, error) {
	old, err := h.find(text, e)
	if err != nil {
		return "", err
	}
	if old == nil {
		fresh := launch{Command: e.Command, Args: []string{"mcp"}, Env: e.Env}
		if h.typed {
			fresh.Type = "stdio"
		} else if h.Name == "codex" { // else `codex exec` cancels every tool that can act, and no window or proxy is found
			fresh.Approval = "approve"
			fresh.Inherited = strings.Fields("DISPLAY WAYLAND_DISPLAY XAUTHORITY XDG_RUNTIME_DIR XDG_CACHE_HOME HTTP_PROXY HTTPS_PROXY NO_PROXY")
		}
		return h.syntax.set(text, []string{h.servers, e.Name}, fresh)
	}
	if old["command"] != e.Command {
		text, err = h.syntax.set(text, []string{h.servers, e.Name, "command"}, e.Command)
	}
	oldEnv, _ := old["env"].(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(e.Env)) {
		if err == nil && oldEnv[name] != e.Env[name] {
			text, err = h.syntax.set(text, []string{h.servers, e.Name, "env", name}, e.Env[name])
		}
	}
	return text, err
}

// find is nil when no entry has the name.
func (h Host) find(text string, e Entry) (map[string]any, error) {
	settings, err := h.syntax.decode(text)
	if err != nil {
		return nil, err
	}
	servers, ok := settings[h.servers].(map[string]any)
	if !ok && settings[h.servers] != nil {
		return nil, fmt.Errorf("%s should hold servers by name", h.servers)
	}
	if servers[e.Name] == nil {
		return nil, nil
	}
	old, _ := servers[e.Name].(map[string]any)
	command, _ := old["command"].(string)
	program := command[strings.LastIndexAny(command, `/\`)+1:]
	if command != e.Command && strings.TrimSuffix(program, ".exe") != "browser-gateway" {
		return nil, errNotOurs
	}
	return old, nil
}

var errUnusual = errors.New("the servers are written in a form that setup cannot edit")

// checkRest makes sure that an edit left a valid file, which differs in the named entry alone.
func (h Host) checkRest(name, before, after string) error {
	rest := func(text string) (string, error) {
		settings, err := h.syntax.decode(text)
		servers, _ := settings[h.servers].(map[string]any)
		if delete(servers, name); len(servers) == 0 {
			delete(settings, h.servers)
		}
		return fmt.Sprint(settings), err // which sorts keys, and has NaN equal to itself
	}
	was, errBefore := rest(before)
	is, errAfter := rest(after)
	if cmp.Or(errBefore, errAfter) != nil || was != is {
		return errUnusual
	}
	return nil
}

// nested is the value under a chain of keys.
func nested(path []string, value any) any {
	for _, key := range slices.Backward(path) {
		value = map[string]any{key: value}
	}
	return value
}

// newlineOf is the line ending that a text uses.
func newlineOf(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// lineStart is where the line that holds an offset begins.
func lineStart(text string, at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }
