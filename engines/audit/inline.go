package audit

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	extended "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"
)

// pieces is what is inside a block: runs of text, links and citation marks.
func (r *reader) pieces(block ast.Node) (pieces []piece) {
	for rest := r.flatten(block); len(rest) > 0; {
		first, n := rest[0], 1
		if !first.isText() || first.code {
			pieces, rest = append(pieces, first), rest[1:]
			continue
		}
		for n < len(rest) && rest[n].isText() && !rest[n].code && rest[n].line == first.line {
			n++
		}
		pieces, rest = append(pieces, cutMarks(joined(rest[:n]), first.line)...), rest[n:]
	}
	return pieces
}

// flatten gives a piece for each node inside a parent. Images and struck-out text say nothing.
func (r *reader) flatten(parent ast.Node) (pieces []piece) {
	var open []element
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		line := r.lineAt(node.Pos())
		switch node := node.(type) {
		case *ast.Image, *extended.Strikethrough:
		case *ast.Text:
			pieces = append(pieces, piece{text: r.plain(node), line: r.lineAt(node.Segment.Start), code: node.IsRaw()})
		case *ast.AutoLink:
			if links := sourceAt(string(node.URL(r.source)), line); links != nil {
				pieces = append(pieces, piece{links: links, line: line, mark: true})
			} else {
				pieces = append(pieces, piece{text: string(node.Label(r.source)), line: line})
			}
		case *extended.FootnoteLink:
			pieces = append(pieces, piece{links: r.footnotes[node.Index], line: line, mark: true})
		case *ast.Link:
			pieces = append(pieces, r.link(node, line))
		case *ast.RawHTML:
			pieces, open = takeTag(string(node.Segments.Value(r.source)), line, pieces, open)
		default:
			pieces = append(pieces, r.flatten(node)...)
		}
	}
	return pieces
}

// element is an <a> or a <sup> that has been opened.
type element struct {
	name, href string
	from       int // its first piece
}

var (
	tagName   = regexp.MustCompile(`(?i)^<(/?)(a|sup)[\s>]`)
	attribute = regexp.MustCompile(`(?i)\shref\s*=\s*["']?([^"'\s>]*)`)
)

// takeTag makes one piece of an <a> or a <sup> when it closes, if it cites. Other tags say nothing.
func takeTag(tag string, line int, pieces []piece, open []element) ([]piece, []element) {
	const deepest = 4
	match := tagName.FindStringSubmatch(tag)
	switch {
	case match == nil:
		return pieces, open
	case match[1] == "":
		e := element{name: strings.ToLower(match[2]), from: len(pieces)}
		if href := attribute.FindStringSubmatch(tag); href != nil {
			e.href = html.UnescapeString(href[1])
		}
		return pieces, append(open[max(len(open)-deepest, 0):], e)
	case len(open) == 0 || !strings.EqualFold(open[len(open)-1].name, match[2]):
		return pieces, open
	}
	e := open[len(open)-1]
	before, inner := pieces[:e.from], pieces[e.from:]
	one := piece{text: joined(inner), line: line, links: linksOf(inner), mark: linksOf(inner) != nil}
	if e.name == "a" {
		one = linkTo(e.href, one.text, line)
	} else if one.links == nil && numbers.MatchString(one.text) {
		one.text = raised(one.text) // a mark or a power, by what stands before it
	}
	return append(before, one), open[:len(open)-1]
}

func (r *reader) plain(node *ast.Text) string {
	words := string(node.Value(r.source))
	if !node.IsRaw() {
		words = unescape(node.Value(r.source))
	}
	if node.SoftLineBreak() || node.HardLineBreak() {
		words += " "
	}
	return strings.ReplaceAll(words, "\n", " ")
}

func unescape(escaped []byte) string {
	return string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(escaped))))
}

func (r *reader) link(node *ast.Link, line int) piece {
	p := linkTo(unescape(node.Destination), textOf(r.flatten(node)), line)
	// Markdown reads the two citations "[1][2]" as one link to the second.
	if own, defined := r.context.Reference(p.text); defined && node.Reference != nil && number.MatchString(p.text) {
		p.links, p.mark = append(sourceAt(unescape(own.Destination()), line), p.links...), true
	}
	return p
}

// linkTo is a link's piece. A number that leads down the page stands for that entry of the list of sources.
func linkTo(address, label string, line int) piece {
	if strings.HasPrefix(address, "#") && numbers.MatchString(label) {
		return piece{links: numbersIn(label, line), line: line, mark: true}
	}
	return piece{text: label, line: line, links: sourceAt(address, line)}
}

// sourceAt is the source that a link names, if any: a relative link or a mail address is none.
func sourceAt(address string, line int) []link {
	scheme, _, found := strings.Cut(strings.ToLower(address), ":")
	if !strings.HasPrefix(scheme, "www.") && (!found || !slices.Contains([]string{"http", "https", "file"}, scheme)) {
		return nil
	}
	// Verdicts see the whole page, so only a fragment that is an app's route makes another source.
	whole, fragment, _ := strings.Cut(address, "#")
	if strings.HasPrefix(fragment, "/") || strings.HasPrefix(fragment, "!") {
		whole, fragment = address, ""
	}
	return []link{{url: whole, line: line, fragment: fragment}}
}
