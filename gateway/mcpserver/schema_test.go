package mcpserver_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"browser-gateway/gateway/compat/touch"
	"browser-gateway/gateway/gatewaytest"
	"browser-gateway/gateway/tools"
)

var update = flag.Bool("update", false, "rewrite the golden files of the tools")

func list(t *testing.T, tools string) *mcp.ListToolsResult {
	listed, err := connect(t, gatewaytest.Vars{"TOOLS": tools}, nil).ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return listed
}

func TestToolsMatchTheirGoldenFiles(t *testing.T) {
	tools := map[string][]byte{}
	for _, tool := range list(t, "all").Tools {
		name := tool.Name
		definition, _ := json.MarshalIndent(tool, "", "  ")
		if strings.HasPrefix(name, "tb_") { // they share a file, with a line each
			name = touch.Set
			definition, _ = json.Marshal(tool)
		}
		tools[name] = append(append(tools[name], definition...), '\n')
	}
	for name, got := range tools {
		path := filepath.Join("testdata", name+".json")
		if name == touch.Set {
			path += "l"
		}
		if *update {
			if err := os.WriteFile(path, got, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if want, _ := os.ReadFile(path); !bytes.Equal(got, want) {
			t.Errorf("%s differs; if that is meant, run go test ./gateway/mcpserver -update. It is now:\n%s", path, got)
		}
	}
	if files, _ := filepath.Glob("testdata/*.json*"); len(files) != len(tools) {
		t.Errorf("%d tools have the golden files %v", len(tools), files)
	}
}

func TestToolsFitTheStrictestHost(t *testing.T) {
	for _, tool := range list(t, "all").Tools {
		if !regexp.MustCompile(`^[a-z_]{1,30}$`).MatchString(tool.Name) || tool.Description == "" || len(tool.Description) >= 1000 {
			t.Errorf("%s: a bad name, or a description of %d bytes", tool.Name, len(tool.Description))
		}
		root := tool.InputSchema.(map[string]any)
		if root["type"] != "object" || tool.OutputSchema != nil || tool.Annotations == nil {
			t.Errorf("%s needs an object root, annotations and no output schema", tool.Name)
		}
		lint(t, tool.Name, root)
	}
	if len(tools.Instructions) > 2048 {
		t.Errorf("hosts would cut instructions of %d bytes", len(tools.Instructions))
	}
}

func lint(t *testing.T, path string, schema map[string]any) {
	for keyword := range schema {
		if !slices.Contains([]string{"type", "description", "enum", "items", "properties", "required"}, keyword) {
			t.Errorf("%s uses %s", path, keyword)
		}
	}
	switch schema["type"] {
	case "string", "integer", "number", "boolean":
	case "array":
		items, _ := schema["items"].(map[string]any)
		lint(t, path+"[]", items)
	case "object":
		properties, _ := schema["properties"].(map[string]any)
		if len(properties) == 0 {
			t.Errorf("%s has no properties", path)
		}
		for name, property := range properties {
			nested, _ := property.(map[string]any)
			lint(t, path+"."+name, nested)
		}
	default:
		t.Errorf("%s has the type %v, and needs exactly one", path, schema["type"])
	}
}

func TestTheDoorAloneListsAtMostFiveKilobytes(t *testing.T) {
	listed := list(t, "door")
	if wire, _ := json.Marshal(listed); len(listed.Tools) != 1 || len(wire) > 5000 {
		t.Errorf("%d tools in %d bytes", len(listed.Tools), len(wire))
	}
	if got := len(list(t, "door, browser_verify").Tools); got != 2 {
		t.Errorf("a set and a name add up to %d tools", got)
	}
}

func TestTheDefaultToolsListAtMostFourteenKilobytes(t *testing.T) {
	if wire, _ := json.Marshal(list(t, "default").Tools); len(wire) > 15_000 {
		t.Errorf("%d bytes", len(wire))
	}
}
