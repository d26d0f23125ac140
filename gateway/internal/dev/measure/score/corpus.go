package score

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"browser-gateway/gateway/internal/dev/measure/rig"
)

const (
	pageIndex     = "cases.jsonl"
	formatVersion = 1
	maxFileBytes  = 256 << 20 // unpacked
)

// Options narrow a corpus and its report.
type Options struct {
	Sets         []string // none means all
	Every, Worst int
	RulesOnly    bool
}

// Corpus scores a folder of either kind, and writes a table.
func Corpus(ctx context.Context, r *rig.Rig, folder string, o Options, out io.Writer) error {
	if o.Every < 1 || o.Worst < 0 {
		return errors.New("-every must be at least 1, and -worst at least 0")
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	var files []string
	for _, entry := range entries {
		switch name := strings.TrimSuffix(entry.Name(), ".gz"); {
		case name == pageIndex:
			return scorePages(ctx, r, filepath.Join(folder, entry.Name()), o, out)
		case filepath.Ext(name) == ".jsonl":
			files = append(files, filepath.Join(folder, entry.Name()))
		}
	}
	if files == nil {
		return fmt.Errorf("%s has neither %s, for pages, nor other *.jsonl files, for claims; docs/measuring.md has the formats", folder, pageIndex)
	}
	return scoreClaims(ctx, r, files, o, out)
}

// header is what a case of either kind begins with.
type header struct {
	Version int
	ID, Set string
}

func (h *header) head() *header { return h }

// corpusCase checks its own fields, and fills in their defaults.
type corpusCase interface {
	head() *header
	complete() error
}

// readCases checks every line before anything is measured.
func readCases[T any, P interface {
	*T
	corpusCase
}](o Options, files ...string) (cases []P, err error) {
	for _, file := range files {
		data, err := readFile(file)
		if err != nil {
			return nil, err
		}
		count := 0
		for i, line := range bytes.Split(bytes.TrimPrefix(data, []byte("\ufeff")), []byte("\n")) {
			if len(bytes.TrimSpace(line)) == 0 {
				continue
			}
			c := P(new(T))
			if err := decodeCase(line, c); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", file, i+1, err)
			}
			if count%o.Every == 0 && (o.Sets == nil || slices.Contains(o.Sets, c.head().Set)) {
				cases = append(cases, c)
			}
			count++
		}
	}
	if cases == nil {
		return nil, fmt.Errorf("there is no case to score in %s; check the files, and -sets", strings.Join(files, ", "))
	}
	return cases, nil
}

func decodeCase(line []byte, c corpusCase) error {
	if err := json.Unmarshal(line, c); err != nil {
		return fmt.Errorf("each line must be one JSON object, in UTF-8: %w", err)
	}
	switch h := c.head(); {
	case h.Version > formatVersion:
		return fmt.Errorf("this release reads version %d of the format, not %d", formatVersion, h.Version)
	case h.ID == "" || h.Set == "":
		return errors.New("a case needs an id and a set")
	}
	return c.complete()
}

// readFile unpacks a .gz, and takes one in place of a file that is missing.
func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		if packed, packedErr := os.Open(path + ".gz"); packedErr == nil {
			file, err = packed, nil
		}
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var from io.Reader = file
	if filepath.Ext(file.Name()) == ".gz" {
		if from, err = gzip.NewReader(file); err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name(), err)
		}
	}
	data, err := io.ReadAll(io.LimitReader(from, maxFileBytes+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name(), err)
	} else if len(data) > maxFileBytes {
		return nil, fmt.Errorf("%s is over the limit of %d MB", file.Name(), maxFileBytes>>20)
	}
	return data, nil
}

func ratio[N int | float64](part, whole N) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}
