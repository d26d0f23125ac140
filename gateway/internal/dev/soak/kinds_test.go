//go:build linux && soak

package soak_test

import (
	"context"
	"math/rand/v2"
	"regexp"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	gt "browser-gateway/gateway/gatewaytest"
)

const (
	ample = 30 * time.Second // the default deadline
	brief = time.Second
)

// kind is a sort of work. Its play reports any false success, and gives the outcome.
type kind struct {
	name    string
	weight  int
	usually string // the outcome when nothing is killed under it
	play    func(*visit) string
}

var kinds = []kind{
	{"read", 380, "succeeded", func(v *visit) string { return v.reads("/page") }},
	{"cursors", 60, "succeeded", (*visit).readsInPieces},
	{"long snapshot", 6, "succeeded", (*visit).readsStartFirst},
	{"claims", 80, "succeeded", (*visit).checksClaims},
	{"plugin", 120, "succeeded", (*visit).callsPlugin},
	{"rendered", 20, "succeeded", func(v *visit) string { return v.reads("/drawn") }},
	{"cdp click", 20, "succeeded", func(v *visit) string { return v.orders("cdp", "/shop") }},
	{"playwright click", 10, "succeeded", func(v *visit) string { return v.orders("playwright", "/shop") }},
	{"task", 10, "succeeded", (*visit).runsTask},
	{"records", 30, "succeeded", (*visit).readsRecords},
	{"site search", 10, "succeeded", (*visit).searchesSite},
	{"office file", 20, "succeeded", func(v *visit) string { return v.reads("/log.docx") }},
	{"shell", 3, "succeeded", (*visit).ordersFromShell},
	{"restless page", 4, "succeeded", func(v *visit) string { return v.orders("cdp", "/restless") }},
	{"zip bomb", 3, "too_large", func(v *visit) string { return v.readsInVain("/bomb.docx", ample) }},
	{"redirect loop", 10, "redirect_loop", func(v *visit) string { return v.readsInVain("/loop", ample) }},
	{"dead click", 10, "empty", func(v *visit) string { return v.clicksInVain("Dead", ample) }},
	{"endless script", 4, "timeout", func(v *visit) string { return v.clicksInVain("Spin", 6*brief) }},
	{"hung page", 15, "timeout", func(v *visit) string { return v.readsInVain("/hang", brief) }},
	{"dropped connection", 40, "connection_lost", func(v *visit) string { return v.readsInVain("/drop", ample) }},
	{"missing page", 40, "http_status", func(v *visit) string { return v.readsInVain("/missing", ample) }},
	{"cancelled", 30, "cancelled", (*visit).cancels},
}

func pick(random *rand.Rand) kind {
	total := 0
	for _, k := range kinds {
		total += k.weight
	}
	n := random.IntN(total)
	for i := 0; ; i++ {
		if n -= kinds[i].weight; n < 0 {
			return kinds[i]
		}
	}
}

func (v *visit) reads(path string) string {
	r := v.call("browser", ample, gt.Args{"url": v.url(path)})
	if r.succeeded() && !strings.Contains(r.Content, factAbout(v.nonce)) {
		v.fault("it succeeded without the page's text", r)
	}
	return r.outcome()
}

func (v *visit) readsInPieces() string {
	whole, args := "", gt.Args{"url": v.url("/long"), "max_chars": 500}
	for {
		r := v.call("browser", ample, args)
		if !r.succeeded() {
			return r.outcome()
		}
		if whole += r.Content; r.Truncated.Cursor == "" {
			if strings.Count(whole, factAbout(v.nonce)) != longParagraphs {
				v.fault("the pieces have a gap or a repeat", r)
			}
			return r.outcome()
		}
		args = gt.Args{"cursor": r.Truncated.Cursor, "max_chars": 500}
	}
}

var cutShort = regexp.MustCompile(`(?s)^succeeded.*of at least \d+ chars; for the rest pass cursor=(\S+)`)

// readsStartFirst takes its first reply as text, which goes ahead of the page's rest.
func (v *visit) readsStartFirst() string {
	first, late := v.send("browser", ample, gt.Args{"url": v.url("/long"), "view": "snapshot", "max_chars": 100})
	if late > maxLateness {
		v.fault(late.String()+" late", reply{raw: first})
	}
	cursor := cutShort.FindStringSubmatch(first)
	if cursor == nil {
		return "no start"
	}
	r := v.call("browser", ample, gt.Args{"cursor": cursor[1]})
	if r.succeeded() && len(r.Warnings) == 0 && strings.Count(first+r.Content, factAbout(v.nonce)) != longParagraphs {
		v.fault("the pieces have a gap or a repeat", r)
	}
	return r.outcome()
}

func (v *visit) readsRecords() string {
	r := v.call("browser", ample, gt.Args{"url": v.url("/list"), "view": "records", "limit": 100})
	if r.succeeded() && !strings.Contains(r.raw, berth(v.nonce, listPages*listItems)) && len(r.Warnings) == 0 {
		v.fault("records are missing, and it does not say so", r)
	}
	return r.outcome()
}

func (v *visit) searchesSite() string {
	r := v.call("browser", ample, gt.Args{"url": v.site.URL + "/docs/" + v.nonce + "/", "query": "ferry north pier", "deep": true})
	if r.succeeded() && !strings.Contains(r.raw, factAbout(v.nonce)) {
		v.fault("it succeeded without the passage", r)
	}
	return r.outcome()
}

// Neither claim is a quote, so both reach the model.
func (v *visit) checksClaims() string {
	r := v.call("browser_verify", ample, gt.Args{"url": v.url("/page"), "claims": []string{
		"Each morning there is a ferry that departs from the north pier.", "The ferry was sold to a museum.",
	}})
	if r.succeeded() && (len(r.ClaimOutcomes) != 2 || r.ClaimOutcomes[1].Verdict == "evidence-supported") {
		v.fault("a verdict is missing or false", r)
	}
	return r.outcome()
}

func (v *visit) callsPlugin() string {
	r := v.call("browser", ample, gt.Args{"engine": "echo", "command": "echo", "args": []string{"word=" + v.nonce}})
	if r.succeeded() && !strings.Contains(r.Content, v.nonce) {
		v.fault("it succeeded without the plugin's answer", r)
	}
	return r.outcome()
}

// inTab closes the tab afterwards half of the time, and otherwise leaves it to be pushed out.
// A restless one is always closed, since an open tab rightly keeps its console's messages, which would look like a leak.
func (v *visit) inTab(path string, timeout time.Duration, args gt.Args) reply {
	args["url"] = v.url(path)
	r := v.call("browser", timeout, args)
	if r.Session != "" && (v.nonce[1] < '8' || path == "/restless" || !r.succeeded()) {
		v.call("browser_session", ample, gt.Args{"command": "close", "session": r.Session})
	}
	return r
}

func (v *visit) orders(engine, path string) string {
	return v.ordered(v.inTab(path, ample, gt.Args{"engine": engine, "steps": v.orderSteps()}))
}

func (v *visit) orderSteps() []string {
	return []string{"fill Name with " + v.nonce, "click Order", "wait Ordered"}
}

func (v *visit) runsTask() string {
	return v.ordered(v.inTab("/shop", ample, gt.Args{"goal": "fill Name with " + v.nonce + ", click Order, expect Ordered"}))
}

func (v *visit) ordered(r reply) string {
	if r.succeeded() && v.site.ordersBy(v.nonce) == 0 {
		v.fault("it succeeded, and the server has no order", r)
	}
	return r.outcome()
}

func (v *visit) clicksInVain(button string, timeout time.Duration) string {
	return v.inVain(v.inTab("/shop", timeout, gt.Args{"steps": "click " + button}))
}

func (v *visit) readsInVain(path string, timeout time.Duration) string {
	return v.inVain(v.call("browser", timeout, gt.Args{"url": v.url(path), "browser": "never"}))
}

func (v *visit) inVain(r reply) string {
	if r.succeeded() {
		v.fault("a false success", r)
	}
	return r.outcome()
}

func (v *visit) cancels() string {
	v.started.Add(1)
	ctx, stop := context.WithTimeout(context.Background(), brief/10)
	defer stop()
	if _, err := v.client.CallTool(ctx, &mcp.CallToolParams{Name: "browser", Arguments: gt.Args{"url": v.url("/hang")}}); err == nil {
		return "answered"
	}
	return "cancelled"
}
