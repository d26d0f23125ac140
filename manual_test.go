package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	link        = regexp.MustCompile(`(?:\]\(|src=")([^)":\s]+)[)"]`)
	heading     = regexp.MustCompile(`(?m)^#+ (.+)`)
	notInAnchor = regexp.MustCompile(`[^\w -]`)
	namedPage   = regexp.MustCompile(`[ "]docs/[\w/-]+\.md`)
)

func anchorsOf(markdown string) (anchors []string) {
	for _, match := range heading.FindAllStringSubmatch(markdown, -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return anchors
}

func textOf(path string) string {
	content, _ := os.ReadFile(path)
	return string(content)
}

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	var pages []string
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		found, _ := filepath.Glob(pattern)
		pages = append(pages, found...)
	}
	links := 0
	for _, page := range pages {
		for _, match := range link.FindAllStringSubmatch(textOf(page), -1) {
			links++
			file, anchor, _ := strings.Cut(match[1], "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			if _, err := os.Stat(target); err != nil || anchor != "" && !slices.Contains(anchorsOf(textOf(target)), anchor) {
				t.Errorf("%s links to %s, which is not there", page, match[1])
			}
		}
	}
	if links == 0 {
		t.Error("no link was found")
	}
}

func TestEveryPageThatTheCodeNamesExists(t *testing.T) {
	filepath.WalkDir(".", func(path string, entry fs.DirEntry, _ error) error {
		if entry.Name() == "testdata" || entry.Name() == "node_modules" || entry.Name() == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		if strings.HasSuffix(path, ".go") {
			for _, named := range namedPage.FindAllString(textOf(path), -1) {
				if _, err := os.Stat(named[1:]); err != nil {
					t.Errorf("%s names %s, which is not there", path, named[1:])
				}
			}
		}
		return nil
	})
}
