package bbsites

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"browser-gateway/adapters"
	"browser-gateway/adapters/signedin"
	"browser-gateway/config/datafile"
	"browser-gateway/engines/browser"
	"browser-gateway/gates"
)

const extension = ".js"

// Browsers are where the files run.
type Browsers struct {
	Sessions *browser.Sessions
	Tabs     *signedin.Tabs
	Gates    *gates.Gates
}

// Source is a folder of PLATFORM/COMMAND.js. A file is read at each use, so an edit takes effect at once.
type Source struct {
	folder   string
	browsers Browsers

	mu     sync.Mutex
	titles map[string]title // by path
}

// title is the name in a file's header, kept because any file may hold the one that is asked for.
type title struct {
	name     string
	size     int64
	modified time.Time
}

// New reads nothing. With no folder there are no adapters.
func New(folder string, browsers Browsers) *Source {
	return &Source{folder: folder, browsers: browsers, titles: map[string]title{}}
}

// Names implements adapters.Source. A broken file is listed too, so that Open can say so.
func (s *Source) Names() ([]string, error) {
	if s.folder == "" {
		return nil, nil
	}
	if _, err := os.ReadDir(s.folder); err != nil {
		return nil, &datafile.Error{File: s.folder, Message: "BB_SITES_DIR cannot be read: " + errors.Unwrap(err).Error()}
	}
	return slices.Collect(maps.Keys(s.index())), nil
}

// Open implements adapters.Source. A file answers to its path as well as to the name in its header.
func (s *Source) Open(name string) (adapters.Adapter, error) {
	if s.folder == "" || !filepath.IsLocal(name) || !fs.ValidPath(name) {
		return nil, fs.ErrNotExist
	}
	path := name
	if s.titleOf(path) != name {
		if titled, found := s.index()[name]; found {
			path = titled
		} else if info, err := os.Stat(filepath.Dir(s.file(path))); err != nil || !info.IsDir() {
			return nil, fs.ErrNotExist
		}
	}
	f, err := load(s.file(path))
	if err != nil {
		return nil, err
	}
	f.info.Name = name
	return adapter{f, s.browsers}, nil
}

func (s *Source) file(path string) string { return filepath.Join(s.folder, path+extension) }

// index gives each name's path. Of files that claim one name, the one at that path has it, or else
// the first; the others go by their paths.
func (s *Source) index() map[string]string {
	var paths []string
	for _, pattern := range []string{"*/*", "*/*/*"} {
		found, _ := fs.Glob(os.DirFS(s.folder), pattern+extension) // the pattern is well-formed
		for _, path := range found {
			if inner := "/" + path; !strings.Contains(inner, "/.") && !strings.Contains(inner, "/node_modules/") {
				paths = append(paths, strings.TrimSuffix(path, extension))
			}
		}
	}
	index := map[string]string{}
	for _, path := range paths {
		name := s.titleOf(path)
		if name != path && (name == "" || index[name] != "" || s.titleOf(name) == name) {
			name = path
		}
		index[name] = path
	}
	return index
}

// titleOf is the name in a file's header, or else its path; "" if there is no such file.
func (s *Source) titleOf(path string) string {
	info, err := os.Stat(s.file(path))
	if err != nil {
		return ""
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	known := s.titles[path]
	if known.size != info.Size() || !known.modified.Equal(info.ModTime()) {
		known = title{path, info.Size(), info.ModTime()}
		if f, _ := load(s.file(path)); f != nil && namePattern.MatchString(f.info.Name) { // Open reports a fault
			known.name = f.info.Name
		}
		s.titles[path] = known
	}
	return known.name
}

var _ adapters.Source = (*Source)(nil)
