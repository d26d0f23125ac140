package audit

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"browser-gateway/config/datafile"
)

const baselineVersion = 1

// Baseline is the findings that have been accepted, so that only new ones fail a build.
type Baseline struct {
	path     string
	accepted map[accepted]bool
}

type baselineFile struct {
	Version  int        `json:"version"`
	Findings []accepted `json:"findings"`
}

// accepted names a finding without its line, so that it may move.
type accepted struct {
	File      string      `json:"file"` // from the baseline's folder
	Kind      FindingKind `json:"kind"`
	Statement string      `json:"statement,omitempty"`
	URL       string      `json:"url,omitempty"` // only of a fault in a link, since any of a sentence's sources may decide it
}

// NewBaseline accepts nothing, and is to be written at a path.
func NewBaseline(path string) *Baseline { return &Baseline{path, map[accepted]bool{}} }

// ReadBaseline reads a file that Write wrote.
func ReadBaseline(path string) (*Baseline, error) {
	data, err := datafile.Read(path)
	if err != nil {
		return nil, err
	}
	root, err := datafile.Parse(path, data)
	if err == nil {
		err = root.CheckVersion(baselineVersion)
	}
	var file baselineFile
	if err == nil {
		err = root.Decode(&file)
	}
	b := NewBaseline(path)
	for _, finding := range file.Findings {
		b.accepted[finding] = true
	}
	return b, err
}

func (b *Baseline) fileKey(name string) string {
	folder, _ := filepath.Abs(filepath.Dir(b.path))
	whole, _ := filepath.Abs(name)
	if relative, err := filepath.Rel(folder, whole); err == nil && name != "-" {
		name = relative
	}
	return filepath.ToSlash(name)
}

func keyOf(file string, f Finding) accepted {
	if f.Statement != "" {
		return accepted{File: file, Kind: f.Kind, Statement: f.Statement}
	}
	return accepted{File: file, Kind: f.Kind, URL: f.URL}
}

// Update accepts a file's findings, in place of those that it had.
func (b *Baseline) Update(name string, a *Audit) {
	file := b.fileKey(name)
	maps.DeleteFunc(b.accepted, func(old accepted, _ bool) bool { return old.File == file })
	for _, f := range a.Findings {
		b.accepted[keyOf(file, f)] = true
	}
}

// Apply marks those of a file's findings that are accepted.
func (b *Baseline) Apply(name string, a *Audit) {
	file := b.fileKey(name)
	for i, f := range a.Findings {
		a.Findings[i].Accepted = b.accepted[keyOf(file, f)]
	}
}

// Write saves the baseline, in an order that keeps its changes small.
func (b *Baseline) Write() error {
	findings := slices.AppendSeq([]accepted{}, maps.Keys(b.accepted))
	slices.SortFunc(findings, func(x, y accepted) int {
		return cmp.Or(cmp.Compare(x.File, y.File), cmp.Compare(x.Kind, y.Kind), cmp.Compare(x.Statement, y.Statement), cmp.Compare(x.URL, y.URL))
	})
	data, _ := json.MarshalIndent(baselineFile{baselineVersion, findings}, "", "  ") // it holds only text
	if len(data) >= datafile.MaxBytes {
		return fmt.Errorf("it would be over the limit of %d MB; keep one for each folder", datafile.MaxBytes>>20)
	}
	return os.WriteFile(b.path, append(data, '\n'), 0o644) //nolint:gosec // it is for a project's repository
}

// Open counts the findings of a kind that no baseline has accepted.
func (a *Audit) Open(kind FindingKind) int {
	open := a.Counts[kind]
	for _, f := range a.Findings {
		if f.Kind == kind && f.Accepted {
			open--
		}
	}
	return open
}
