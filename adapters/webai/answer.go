package webai

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"browser-gateway/config/home"
	"browser-gateway/engines"
	"browser-gateway/engines/browser"
	"browser-gateway/engines/output"
	"browser-gateway/evidence/extract"
	"browser-gateway/evidence/page"
)

const (
	maxArtifacts     = 20
	maxArtifactBytes = 50 << 20
	maxUnpackedBytes = 1 << 30
)

// artifact is a picture or a zip in the answer.
type artifact struct {
	Picture bool
	Name    string
}

// collect reads the answer, and saves what the turn's features asked for.
func (e *Engine) collect(ctx context.Context, s site, c *conversation, sink engines.Sink) error {
	var found struct {
		answer
		Artifacts []artifact
	}
	if err := s.ask(ctx, "collect", nil, &found); err != nil {
		return err
	}
	a := &found.answer
	if slices.Contains(c.Turn.Features, deepResearch) {
		report, _, err := s.framedReport(ctx)
		if err != nil {
			return err
		}
		a.HTML += report
	}
	redact := e.redactor.Redact
	a.At, a.Title, a.HTML = time.Now(), redact(a.Title), redact(a.HTML)
	for i, listed := range a.Sources {
		a.Sources[i] = source{redact(listed.Text), redact(listed.URL)}
	}
	folder := output.In(e.cfg).Sub(home.WebAIFiles, c.Session)
	for i, one := range found.Artifacts[:min(len(found.Artifacts), maxArtifacts)] {
		if !one.Picture && !slices.Contains(c.Turn.Features, codeMode) {
			continue
		}
		one.Name = redact(one.Name)
		file, err := s.save(ctx, i, one, folder)
		if ctx.Err() != nil {
			return ctx.Err() // the next poll gets it all
		} else if err != nil {
			sink.Note(engines.Errorf(engines.CodePartial, "a file of the answer was not kept").Wrapping(err).WithHint("open the conversation to see it").Warning())
			continue
		}
		a.Files = append(a.Files, file)
	}
	if c.Turn.Answer = a; !slices.Contains(c.Turn.Features, codeMode) {
		return nil
	}
	p, err := a.page(ctx, c.URL)
	for i := 0; err == nil && i < len(p.Blocks); i++ {
		if b := p.Blocks[i]; b.Kind == page.Code {
			var file engines.File
			file, err = folder.Save("code"+extensionOf(b), []byte(b.Text+"\n"))
			a.Files = append(a.Files, file)
		}
	}
	return err
}

func extensionOf(code page.Block) string {
	fence, _, _ := strings.Cut(code.Markdown, "\n")
	language := strings.ToLower(strings.Trim(fence, "`~ "))
	known := map[string]string{"python": "py", "javascript": "js", "typescript": "ts", "bash": "sh", "shell": "sh", "rust": "rs", "ruby": "rb", "markdown": "md", "c++": "cpp"}
	if slices.Contains(strings.Fields("go c cpp java js ts py sh sql json yaml toml html css xml"), language) {
		return "." + language
	}
	return "." + cmp.Or(known[language], "txt")
}

// save asks the page for an artifact's bytes. Where it may not read them, a picture is photographed and a zip is clicked.
func (s site) save(ctx context.Context, index int, one artifact, folder output.Folder) (file engines.File, err error) {
	var data []byte
	if err = s.ask(ctx, "fetchArtifact", map[string]int{"index": index, "most": maxArtifactBytes}, &data); err != nil {
		return file, err
	}
	name, kind := cmp.Or(one.Name, "result.zip"), http.DetectContentType(data)
	switch extensions, _ := mime.ExtensionsByType(kind); {
	case one.Picture && strings.HasPrefix(kind, "image/") && extensions != nil:
		return folder.Save("image."+strings.TrimPrefix(kind, "image/"), data)
	case one.Picture:
		return s.saveByStep(ctx, index, "screenshot", "image.png", folder)
	case kind == "application/zip":
		file, err = folder.Save(name, data)
	default:
		file, err = s.saveByStep(ctx, index, "click", name, folder)
	}
	if err == nil {
		if err = checkZip(file.Path); err != nil {
			_ = os.Remove(file.Path)
		}
	}
	return file, err
}

func (s site) saveByStep(ctx context.Context, index int, do, name string, folder output.Folder) (engines.File, error) {
	notes := new(engines.Collector)
	_, err := s.soon(ctx, 0, "markArtifact", index)
	if err == nil {
		_, err = s.tab.Reporting(notes).Do(ctx, browser.Step{Do: do, Target: markedTarget})
	}
	got, _ := notes.Result()
	if err != nil || len(got.Files) == 0 {
		return engines.File{}, cmp.Or(err, errors.New(name+" could not be had"))
	}
	return folder.Adopt(got.Files[0].Path, name)
}

// checkZip refuses an archive that would write outside the folder that it is unpacked in, or fill a disk.
func checkZip(path string) error {
	archive, err := zip.OpenReader(path)
	if archive != nil {
		defer archive.Close()
	}
	if err != nil {
		return fmt.Errorf("%s is no sound zip: %w", filepath.Base(path), err)
	}
	var size uint64
	for _, entry := range archive.File {
		name := strings.ReplaceAll(entry.Name, `\`, "/")
		if !filepath.IsLocal(name) || strings.Contains(name, ":") || entry.Mode()&fs.ModeSymlink != 0 {
			return fmt.Errorf("%s has an entry that leads outside it: %.100q", filepath.Base(path), entry.Name)
		}
		if size += min(entry.UncompressedSize64, maxUnpackedBytes+1); size > maxUnpackedBytes {
			return fmt.Errorf("%s would unpack to over 1 GB", filepath.Base(path))
		}
	}
	return nil
}

// page is the whole answer as main content, with the sources that the site lists beside it.
func (a *answer) page(ctx context.Context, address string) (*page.Page, error) {
	markup := a.HTML
	if len(a.Sources) > 0 {
		markup += "<p>Sources:</p><ul>"
		for _, source := range a.Sources {
			markup += `<li><a href="` + html.EscapeString(source.URL) + `">` + html.EscapeString(cmp.Or(source.Text, source.URL)) + "</a></li>"
		}
		markup += "</ul>"
	}
	p, err := extract.Page(ctx, extract.Input{URL: address, Body: []byte(markup), Rendered: true})
	if err != nil {
		return nil, err
	}
	for i := range p.Blocks {
		p.Blocks[i].Main = !p.Blocks[i].Hidden
	}
	p.Title, p.Author, p.Published, p.RetrievedAt = a.Title, "", "", a.At
	return p, nil
}

// deliver hands over a turn that has ended, audited if that was asked for.
func (e *Engine) deliver(ctx context.Context, c *conversation, audit bool, sink engines.Sink) error {
	a := c.Turn.Answer
	if a == nil {
		return engines.Errorf(engines.CodeSilentZero, "the session's last prompt ended with no answer").WithHint("send another prompt")
	}
	p, err := a.page(ctx, c.URL)
	if err != nil {
		return err
	}
	if p.Blank() && a.Files != nil {
		p.Blocks = []page.Block{{Text: "The answer is the files.", Main: true}}
	}
	sink.Page(p)
	for _, file := range a.Files {
		sink.Note(file)
	}
	warn := func(when bool, message, hint string) {
		if when {
			sink.Note(engines.Warning{Code: engines.CodePartial, Message: message, Hint: hint})
		}
	}
	isPicture := func(file engines.File) bool { return strings.HasPrefix(file.Type, "image/") }
	warn(c.Turn.State == stopped, "the answer was stopped before its end", "send a follow-up for the rest")
	warn(a.Unmarked, "the page gave no sign that the answer had ended; it only stopped changing", "`browser-gateway webai doctor` checks the selectors")
	warn(slices.Contains(c.Turn.Features, imageOutput) && !slices.ContainsFunc(a.Files, isPicture), "an image was asked for, and the answer has none", "read the answer for why")
	warn(slices.Contains(c.Turn.Features, codeMode) && a.Files == nil, "code was asked for, and the answer has none", "read the answer for why")
	if !audit || p.Blank() {
		return nil
	}
	request := map[string]string{"answer": p.Show(page.Read).Body}
	audited, err := e.caller.Call(ctx, sink.Memory().Sibling(), "audit", request, engines.WithoutUserProfile)
	for _, report := range audited.Reports {
		sink.Report(report)
	}
	if err != nil {
		warn(true, "the audit did not finish: "+engines.AsError(err).Message, "call again with the session and audit")
	}
	return nil
}
