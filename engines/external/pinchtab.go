package external

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/output"
	"browser-gateway/engines/subprocess/proc"
	"browser-gateway/evidence/extract"
	"browser-gateway/gates"
)

func pinchtabProgram(cfg *config.Config) Program {
	return Program{
		Engine: "pinchtab", cfg: cfg, name: "pinchtab", path: cfg.PinchTabBin, variable: "PINCHTAB_BIN", askedFor: "--version",
		install: "npm install -g pinchtab", instead: "; or use the built-in browser_cdp",
		settings: "PINCHTAB_TOKEN PINCHTAB_SERVER PINCHTAB_CONFIG PINCHTAB_SESSION",
		Caveat:   "; a fresh one opens only loopback names and has no eval, until security.allowedDomains and security.allowEvaluate are set",
	}
}

const everyItem = 1000 // its tool has no limit to raise

// PinchTab runs PinchTab's page commands.
type PinchTab struct {
	Program
	gates    *gates.Gates
	guard    *gates.Guard
	scripted atomic.Bool // the caller's own script has run since the last nav
}

// NewPinchTab starts nothing.
func NewPinchTab(cfg *config.Config, open *gates.Gates, guard *gates.Guard) *PinchTab {
	return &PinchTab{Program: pinchtabProgram(cfg), gates: open, guard: guard}
}

// Plan implements engines.Engine.
func (e *PinchTab) Plan(given engines.Request) (engines.Job, error) {
	c, err := parseCommand(given.Args)
	if err != nil {
		return engines.Job{}, err
	}
	if slices.ContainsFunc(c.operands, func(s string) bool { return strings.Contains(strings.ReplaceAll(s, " ", ""), "{{secret:") }) {
		return engines.Job{}, engines.Errorf(engines.CodeCapabilityUnsupported, "a secret cannot go on pinchtab's command line, which other processes can read").
			WithHint("fill it with browser_cdp")
	}
	return engines.Job{Needs: c.needs(), Timeout: 90 * time.Second, Limit: everyItem, Run: func(ctx context.Context, sink engines.Sink) error {
		if c.name == "nav" {
			return e.navigate(ctx, c, sink)
		}
		return e.perform(ctx, c, sink)
	}}, nil
}

func (e *PinchTab) navigate(ctx context.Context, c *command, sink engines.Sink) error {
	u, err := engines.ParseURL(c.operand(0))
	if err == nil {
		err = checkURL(ctx, e.gates, e.guard, u)
	}
	if err != nil {
		return err
	}
	c.flags["json"] = "true" // without it, nav says nothing of where it landed
	said, err := e.ask(ctx, nil, c.argv())
	if err != nil {
		return err
	}
	e.scripted.Store(c.needs() != nil)
	var landed struct{ URL, Title string }
	if json.NewDecoder(strings.NewReader(said)).Decode(&landed) == nil && landed.URL != "" {
		err = e.checkPage(ctx, landed.URL)
	} else {
		landed.URL, err = e.locate(ctx, c)
	}
	if err != nil {
		return err
	}
	if json.Valid([]byte(said)) { // the rest tells how PinchTab routed it
		said = gjson.Get(said, "{tabId,title,url}").Raw
	}
	said, err = e.withView(ctx, c, said)
	e.show(sink, landed.URL, landed.Title, said)
	return cmp.Or(refusalByTitle(ctx, landed.URL, landed.Title), err)
}

// perform looks at where the tab is before the command, and again after one that can move
// it, since a click or a redirect goes where the guard was never asked about.
func (e *PinchTab) perform(ctx context.Context, c *command, sink engines.Sink) (err error) {
	var at, said string
	if !among("back forward reload dialog", c.name) {
		if at, err = e.locate(ctx, c); err != nil {
			return err
		}
	}
	if err := e.permit(ctx, c); err != nil {
		return err
	}
	if c.needs() != nil {
		e.scripted.Store(true)
	}
	switch {
	case among("screenshot capture pdf", c.name):
		said, err = e.save(ctx, c, sink)
	case among("snap text html title url find count", c.name):
		said, err = e.ask(ctx, sink, c.argv())
	default:
		at, said, err = e.act(ctx, c)
	}
	if err != nil {
		return err
	}
	if among("snap text", c.name) {
		said = unwrapped(said)
	}
	e.show(sink, at, "", said)
	if c.name == "count" && said == "0" || c.name == "snap" && strings.HasSuffix(said, "| 0 nodes") {
		return engines.Errorf(engines.CodeSilentZero, "%s found nothing", c.name).WithHint("the page may still be loading; wait, or try another selector")
	}
	return nil
}

// act runs a command that may move the tab, and says where that is afterwards.
func (e *PinchTab) act(ctx context.Context, c *command) (at, said string, err error) {
	said, err = e.ask(ctx, nil, c.argv())
	failure := engines.AsError(err)
	switch {
	case failure != nil && failure.Code == engines.CodeEngineFailed && pinchtabMovedOn.MatchString(failure.Quote) && among("click dblclick press type select check uncheck", c.name):
		said = "OK; the page moved on"
	case err != nil:
		return "", "", err
	case c.name == "wait" && gjson.Get(said, "waited").Type == gjson.False:
		return "", "", engines.Errorf(engines.CodeTimeout, "what was waited for did not come").Quoting(e.clip(said)).WithHint("look with snap, or give a longer --timeout")
	}
	if at, err = e.locate(ctx, c); err != nil {
		return "", "", err
	}
	said, err = e.withView(ctx, c, said)
	return at, said, err
}

func (e *PinchTab) withView(ctx context.Context, c *command, said string) (string, error) {
	view := c.viewAfter()
	if view == nil {
		return said, nil
	}
	shown, err := e.ask(ctx, nil, view.argv())
	return said + "\n" + unwrapped(shown), err
}

func (e *PinchTab) show(sink engines.Sink, at, title, said string) {
	p := extract.Reply([]byte(said))
	p.URL, p.Title, p.Scripted = at, title, e.scripted.Load()
	p.URL, _, _ = strings.Cut(p.URL, "#") // the reply has no sections
	sink.Page(p)
}

// locate gives the tab's URL, if it is a page that may be shown.
func (e *PinchTab) locate(ctx context.Context, c *command) (string, error) {
	at, err := e.ask(ctx, nil, c.beside("url").argv())
	if err != nil {
		return "", err
	}
	return at, e.checkPage(ctx, at)
}

func (e *PinchTab) checkPage(ctx context.Context, at string) error {
	at, _, _ = strings.Cut(strings.TrimPrefix(at, "blob:"), "#")
	switch scheme, _, isURL := strings.Cut(at, ":"); {
	case scheme == "chrome-error":
		return engines.Errorf(engines.CodeConnectionFailed, "the tab shows the browser's error page, so the site did not load").
			WithHint("check the URL; browser_fetch names the cause")
	case !isURL, scheme == "about":
		return nil
	}
	// The guard needs only the origin, and Go refuses some paths that a browser keeps.
	if parts := strings.SplitN(at, "/", 4); len(parts) == 4 && parts[1] == "" {
		at = strings.Join(parts[:3], "/")
	}
	u, err := url.Parse(at)
	if err == nil {
		err = checkURL(ctx, e.gates, e.guard, u)
	}
	if denial := engines.AsError(err); denial != nil {
		denial.Message = "the tab is on a page that may not be shown: " + denial.Message
		return denial
	}
	return nil
}

// save has the file written to a private folder, then names it by what it really holds.
func (e *PinchTab) save(ctx context.Context, c *command, sink engines.Sink) (string, error) {
	folder, err := proc.TempDir("pinchtab")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "output")
	said, err := e.ask(ctx, nil, c.argv("-o", path))
	if err != nil {
		return "", err
	}
	const maxFile = 100 << 20
	if info, err := os.Stat(path); err != nil || info.Size() == 0 || info.Size() > maxFile {
		return "", engines.Errorf(engines.CodeEngineFailed, "pinchtab wrote no file, or one of more than %d MiB", maxFile>>20).
			Quoting(e.clip(said)).WithHint("call again, for a smaller part of the page")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	extension := map[string]string{"image/jpeg": ".jpg", "image/png": ".png", "application/pdf": ".pdf"}[http.DetectContentType(data)]
	file, err := output.In(e.cfg).Save("pinchtab-"+c.name+extension, data)
	if err != nil {
		return "", err
	}
	file.Image = output.Fitted(data)
	sink.Note(file)
	return cmp.Or(strings.ReplaceAll(said, path, file.Path), "saved "+file.Path), nil
}

var _ engines.Engine = (*PinchTab)(nil)
