package speed

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// filler writes the same meaningless text in every run.
type filler struct {
	*rand.Rand
	words []string
}

func newFiller() filler {
	return filler{rand.New(rand.NewPCG(1, 1)), strings.Fields(`valley timber compass station pasture beacon marble ladder cellar ribbon
		village summer piston parcel tunnel thicket crosses reaches balances lifts holds bends gentle hollow later broad common the a in from`)}
}

func (f filler) word() string { return f.words[f.IntN(len(f.words))] }

func (f filler) sentences(count, length int) string {
	var text []string
	for range count {
		first := f.word()
		text = append(text, strings.ToUpper(first[:1])+first[1:])
		for range length - 1 {
			text = append(text, f.word())
		}
		text[len(text)-1] += "."
	}
	return strings.Join(text, " ")
}

// sections each have a heading, two paragraphs, a link, a list, code and a table.
func (f filler) sections(count int) string {
	var html strings.Builder
	for n := 1; n <= count; n++ {
		fmt.Fprintf(&html, `<h2 id="c%d">%s</h2><p>%s <a href="#c%[1]d">Mark %[1]d</a></p><ul>`, n, heading(n), f.sentences(11, 12))
		for range 4 {
			fmt.Fprintf(&html, "<li>%s</li>", f.sentences(1, 8))
		}
		html.WriteString("</ul><pre><code>")
		for line := range 6 {
			fmt.Fprintf(&html, "%s := bearing(%d, %d)\n", f.word(), n, line)
		}
		fmt.Fprintf(&html, "</code></pre><p>%s</p><table><tr><th>Item<th>Stock<th>Remark", f.sentences(11, 12))
		for range 4 {
			fmt.Fprintf(&html, "<tr><td>%s<td>%d<td>%s", f.word(), f.IntN(1000), f.sentences(1, 4))
		}
		html.WriteString("</table>")
	}
	return html.String()
}

func heading(n int) string { return fmt.Sprint("Chapter ", n) }

const portalOffers = 300

// portal has what a shop's real page has and an article lacks: folded menus, icons, many rules of style, and deep wrappers around little text.
func (f filler) portal() string {
	var html strings.Builder
	html.WriteString("<style>.folded{display:none}.grid{display:flex;flex-wrap:wrap}.card{width:220px;overflow:hidden;cursor:pointer}")
	for n := range 2000 {
		fmt.Fprintf(&html, ".grid .c%d>div span{margin:%dpx}", n, n%5)
	}
	html.WriteString(`</style><ul role="menubar">`)
	for menu := range 12 {
		fmt.Fprintf(&html, `<li><button aria-expanded="false">%s</button><ul class="folded">`, f.word())
		for item := range 50 {
			fmt.Fprintf(&html, `<li><a href="/range/%d/%d"><span>%s</span></a>`, menu, item, f.word())
		}
		html.WriteString("</ul>")
	}
	html.WriteString(`</ul><div class="grid">`)
	for n := 1; n <= portalOffers; n++ {
		fmt.Fprintf(&html, `<div class="card c%d"><div><div><a href="/offer/%[1]d?from=grid"><h3>%s</h3></a></div><div><p>%s</p></div>`+
			`<div><span>£</span><span>%d</span></div><button aria-label="Save for later"><svg width="16" height="16"><g><path d="M0 0h16v16z"/></g></svg></button></div></div>`,
			n, offer(n), f.sentences(1, 10), f.IntN(500))
	}
	return html.String() + "</div>"
}

func offer(n int) string { return fmt.Sprintf("Offer %d of the week", n) }
