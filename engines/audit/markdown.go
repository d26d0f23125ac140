package audit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extended "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// link is one mention of a source.
type link struct {
	url      string // "" while it is only a number
	line     int
	fragment string
	number   int // in the answer's list of sources
}

// sentence is a statement of the answer, without its citation marks.
type sentence struct {
	text       string
	line       int
	links      []link
	unresolved []link // its marks that name no source
}

// document is an answer, parsed.
type document struct {
	sentences []sentence
	loose     []link // links that back no sentence, as in a heading or a list of sources
}

var (
	// The library's own pattern knows no IP address, and no host without a dot.
	bareURL  = regexp.MustCompile(`^https?://(?:[^\s<>()\[\]]|\([^\s<>()]*\))+`)
	markdown = goldmark.New(goldmark.WithExtensions(
		extension.Footnote, extension.Table, extension.Strikethrough, extension.TaskList,
		extension.NewLinkify(extension.WithLinkifyURLRegexp(bareURL)),
	)).Parser()
	frontMatter  = regexp.MustCompile(`\A---\n[\w-]+:(?s:.*?)\n---\n`)
	bibliography = regexp.MustCompile(`(?i)^\W*(?:\d+\.? )?(?:key |cited |list of )?(sources?|references?|citations|bibliography|works cited|links|further reading|see also|(foot|end)notes|sources? (used|cited|consulted|and references)):?$`)
)

type reader struct {
	document
	source     []byte
	breaks     []int // the offset of each line's end
	context    parser.Context
	footnotes  map[int][]link
	numbered   map[int][]link // the list of sources
	listing    bool           // under a heading such as "Sources"
	antecedent string         // the last sentence of this section that named its own subject
}

func parse(answer string) document {
	answer = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\uFEFF", "", "\u00A0", " ", "\u202F", " ").Replace(answer)
	answer = frontMatter.ReplaceAllStringFunc(answer, func(matter string) string {
		return strings.Repeat("\n", strings.Count(matter, "\n"))
	})
	r := &reader{source: []byte(answer), context: parser.NewContext(), footnotes: map[int][]link{}, numbered: map[int][]link{}}
	for at, b := range r.source {
		if b == '\n' {
			r.breaks = append(r.breaks, at)
		}
	}
	root := markdown.Parse(text.NewReader(r.source), parser.WithContext(r.context))
	if list, ok := root.LastChild().(*extended.FootnoteList); ok {
		for node := list.FirstChild(); node != nil; node = node.NextSibling() {
			if note, ok := node.(*extended.Footnote); ok {
				r.footnotes[note.Index] = linksOf(r.pieces(note))
			}
		}
	}
	r.blocks(root)
	r.resolveNumbers()
	return r.document
}

func (r *reader) lineAt(offset int) int {
	before, _ := slices.BinarySearch(r.breaks, offset)
	return before + 1
}

func (r *reader) blocks(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *extended.FootnoteList:
		case *ast.Heading:
			pieces := r.pieces(node)
			r.listing, r.loose = bibliography.MatchString(textOf(pieces)), append(r.loose, linksOf(pieces)...)
			r.antecedent = ""
		case *ast.Paragraph, *ast.TextBlock:
			r.prose(r.takeEntries(r.pieces(node)), parent.Kind() != ast.KindListItem)
		case *ast.List:
			if !r.takeList(node) {
				r.blocks(node)
			}
		case *extended.Table:
			r.table(node)
		default:
			r.blocks(node)
		}
	}
}

// prose adds a block's sentences. A paragraph of nothing but citations backs the sentence before it.
func (r *reader) prose(pieces []piece, paragraph bool) {
	if r.listing {
		r.loose = append(r.loose, linksOf(pieces)...)
		return
	}
	sentences := sentencesOf(pieces)
	switch {
	case len(sentences) > 0:
		for _, s := range sentences {
			if resolved := withSubject(s.text, r.antecedent); resolved != s.text {
				s.text = resolved
			} else {
				r.antecedent = s.text
			}
			r.sentences = append(r.sentences, s)
		}
	case paragraph && len(r.sentences) > 0 && len(pieces) > 0 && (pieces[0].mark || leadIn.MatchString(pieces[0].text)):
		last := &r.sentences[len(r.sentences)-1]
		last.links = append(last.links, linksOf(pieces)...)
	default:
		r.loose = append(r.loose, linksOf(pieces)...)
	}
}

// table reads each row as a statement: its first cell, then each other one after its header.
func (r *reader) table(table *extended.Table) {
	var headers []string
	for cell := table.FirstChild().FirstChild(); cell != nil; cell = cell.NextSibling() {
		pieces := r.pieces(cell)
		headers, r.loose = append(headers, textOf(pieces)), append(r.loose, linksOf(pieces)...)
	}
	for row := table.FirstChild().NextSibling(); row != nil; row = row.NextSibling() {
		var pieces []piece
		for i, cell := 0, row.FirstChild(); cell != nil && i < len(headers); i, cell = i+1, cell.NextSibling() {
			switch own := r.pieces(cell); {
			case len(own) == 0:
			case bibliography.MatchString(headers[i]):
				pieces = append(pieces, piece{links: linksOf(own), line: own[0].line, mark: true})
			case i == 0:
				pieces = own
			default:
				pieces = append(append(pieces, piece{text: " " + headers[i] + " ", line: own[0].line}), own...)
			}
		}
		r.prose(pieces, false)
	}
}
