package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"strings"

	"browser-gateway/config/datafile"
	"browser-gateway/engines"
)

const taskFileVersion = 1

// taskFile is a contract as the arguments of browser_task, with the place of each.
type taskFile struct {
	root datafile.Node
	args arguments
}

func (r *taskRun) load(name string) (*taskFile, error) {
	data, err := r.read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, engines.Invalid("there is no file %s", name).WithHint("give task files in YAML or JSON")
	}
	file := &taskFile{args: arguments{}}
	var entries datafile.Map[datafile.JSON]
	if err == nil {
		file.root, err = datafile.Parse(name, data)
	}
	if err == nil {
		err = cmp.Or(file.root.CheckVersion(taskFileVersion), file.root.Decode(&entries))
	}
	if err != nil {
		return nil, engines.Invalid("%v", err).WithHint("correct the file; docs/tasks.md gives the format")
	}
	for _, entry := range entries {
		if entry.Value != nil && entry.Key != "version" && entry.Key != "name" && entry.Key != "description" {
			file.args[entry.Key] = json.RawMessage(entry.Value)
		}
	}
	maps.Copy(file.args, r.overrides)
	given, _ := file.args["url"].(json.RawMessage)
	if address := engines.OperandText(given); r.base != nil && (address == "" || strings.HasPrefix(address, "/")) {
		if whole, err := r.base.Parse(address); err == nil {
			file.args["url"] = whole.String()
		}
	}
	return file, nil
}

// locate puts the file and line before an error in the contract.
func (f *taskFile) locate(err *engines.Error) {
	if err == nil || err.Code != engines.CodeInvalidRequest && err.Code != engines.CodeInvalidURL {
		return
	}
	at := f.root.At(err.Argument)
	if err.Code == engines.CodeInvalidURL {
		at = f.root.At("url")
	} else if err.Entry > 0 {
		at = at.At(err.Entry - 1)
	}
	err.Message = at.Errorf("%s", err.Message).Error()
}
