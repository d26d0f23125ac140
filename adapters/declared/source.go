package declared

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"browser-gateway/adapters"
	"browser-gateway/config/datafile"
)

const extension = ".yaml"

// Source is a folder of SITE/COMMAND.yaml, with each one's cases in SITE/cases/COMMAND.yaml.
type Source struct {
	files  fs.FS
	folder string // "" when it is built in
	client Client
}

// Folder is the adapters on disk. A file is read at each use, so an edit takes effect at once.
func Folder(folder string, client Client) Source { return Source{os.DirFS(folder), folder, client} }

// BuiltIn is the adapters under a folder of the binary's.
func BuiltIn(files embed.FS, folder string, client Client) Source {
	inner, _ := fs.Sub(files, folder) // it fails only on a malformed name
	return Source{files: inner, client: client}
}

// Names implements adapters.Source. A file that is misplaced is listed too, so that Open can say so.
func (s Source) Names() (names []string, _ error) {
	if _, err := fs.ReadDir(s.files, "."); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, &datafile.Error{File: s.folder, Message: "the folder cannot be read: " + errors.Unwrap(err).Error()}
	}
	for _, pattern := range []string{"*/*.yaml", "*/*.yml", "*.yaml", "*.yml"} {
		found, _ := fs.Glob(s.files, pattern) // the pattern is well-formed
		for _, name := range found {
			if !strings.HasPrefix(name, ".") && !strings.Contains(name, "/.") {
				names = append(names, strings.TrimSuffix(name, path.Ext(name)))
			}
		}
	}
	return names, nil
}

func (s Source) read(name string) (file string, data []byte, err error) {
	if !filepath.IsLocal(name) || !fs.ValidPath(name) {
		return "", nil, fs.ErrNotExist
	}
	if s.folder == "" {
		data, err = fs.ReadFile(s.files, name+extension)
		return name + extension, data, err
	}
	for _, extension := range []string{extension, ".yml"} {
		file = filepath.Join(s.folder, name+extension)
		if data, err = datafile.Read(file); !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return file, data, err
}

// Open implements adapters.Source.
func (s Source) Open(name string) (adapters.Adapter, error) {
	file, data, err := s.read(name)
	if err != nil {
		return nil, err
	} else if strings.Count(name, "/") != 1 {
		return nil, &datafile.Error{File: file, Message: "an adapter's file belongs at SITE/COMMAND.yaml"}
	}
	a, err := Load(name, file, data, s.client)
	if err != nil {
		return nil, err
	}
	if s.folder != "" {
		a.info.File = file
	}
	return a, nil
}

// Pages are the adapters that stand in for pages, by name. A broken one is left out here, and reported when it is listed.
func (s Source) Pages() (all []*Adapter) {
	names, _ := s.Names()
	for _, name := range names {
		if !strings.HasSuffix(name, PageSuffix) {
			continue
		}
		if adapter, err := s.Open(name); err == nil {
			all = append(all, adapter.(*Adapter))
		}
	}
	return all
}

// Test runs an adapter's cases, and reports each. With no case file it gives fs.ErrNotExist.
func (s Source) Test(ctx context.Context, name string, report func(Case, error)) error {
	site, command := path.Split(name)
	file, data, err := s.read(site + "cases/" + command)
	if err != nil {
		return err
	}
	cases, err := LoadCases(file, data)
	if err != nil {
		return err
	}
	adapter, err := s.Open(name)
	if err != nil {
		return err
	}
	for _, c := range cases {
		report(c, adapter.(*Adapter).Try(ctx, c))
	}
	return nil
}

var _ adapters.Source = Source{}
