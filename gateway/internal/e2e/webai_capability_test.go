package e2e

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"browser-gateway/adapters/webai"
	"browser-gateway/adapters/webai/webaitest"
	"browser-gateway/engines"
	gt "browser-gateway/gateway/gatewaytest"
)

func picture(t *testing.T) []byte {
	var out bytes.Buffer
	must(t, png.Encode(&out, image.NewGray(image.Rect(0, 0, 240, 120))))
	return out.Bytes()
}

func zipOf(t *testing.T, entry string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	_, err := archive.Create(entry)
	must(t, err)
	must(t, archive.Close())
	return out.Bytes()
}

// savedFile is a result's files by their extensions.
func savedFile(t *testing.T, r gt.Result) map[string][]string {
	files := map[string][]string{}
	for _, file := range r.Files {
		data, err := os.ReadFile(file.Path)
		must(t, err)
		files[filepath.Ext(file.Path)] = append(files[filepath.Ext(file.Path)], string(data))
	}
	return files
}

type vendorDeclaration struct {
	Provider, Model string
	Capabilities    []string
}

func (d desk) declared(vendor string) (all []vendorDeclaration) {
	for _, item := range d.call(gt.Args{"command": "capabilities", "provider": vendor}).Succeeds().Items {
		var one vendorDeclaration
		must(d.t, json.Unmarshal(item, &one))
		all = append(all, one)
	}
	return all
}

// Each vendor gets one conversation. Its turns take the models in order, and its capabilities as they come up.
func TestEveryDeclaredModelAndCapabilityWorks(t *testing.T) {
	drawn := picture(t)
	sit(t).each(func(d desk, vendor string) {
		writeFiles(d.t, d.files, map[string]string{"notes.txt": "High tide is at noon."})
		site := d.open(vendor, webaitest.Options{
			Answer: `<pre><code class="language-go">package main</code></pre><p><img src="/files/drawn.png" alt="Drawn"></p>`, Files: map[string][]byte{"drawn.png": drawn},
		})
		declared, session := d.declared(vendor), ""
		untried := slices.DeleteFunc(slices.Clone(declared[0].Capabilities), func(c string) bool { return c == "follow_up" })
		for i, model := range declared[1:] {
			args := gt.Args{"model": model.Model}
			var tried []string
			tried, untried = takeUp(untried, model.Capabilities)
			if args["features"] = tried; slices.Contains(tried, "context") {
				args["files"], args["features"] = "notes.txt", append(slices.DeleteFunc(slices.Clone(tried), func(c string) bool { return c == "context" }), "upload")
			}
			if session != "" {
				args["session"] = session
			}
			r := d.ask(site, args).Succeeds()
			session = r.Session
			got, files := wantPrompts(d.t, site, i+1)[i], savedFile(d.t, r)
			proved := map[string]bool{
				"context":       bytes.Contains(got.Uploads["context-package.md"], []byte("High tide is at noon.")),
				"code":          strings.Contains(got.Text, "every file whole") && slices.Equal(files[".go"], []string{"package main\n"}),
				"image":         strings.HasPrefix(got.Tool, "Create image") && slices.Equal(files[".png"], []string{string(drawn)}),
				"deep_research": got.Tool == "Deep research",
			}
			if slices.ContainsFunc(tried, func(c string) bool { return !proved[c] }) || !isModel(got, model.Model) || got.Conversation != site.Prompts()[0].Conversation {
				d.t.Errorf("%s with %v: proved %v; the server got %q; the reply is:\n%s", model.Model, tried, proved, got, r.Text())
			}
		}
		if len(untried) > 0 {
			d.t.Errorf("no model was asked for %v", untried)
		}
	})
}

func isModel(got webaitest.Prompt, name string) bool {
	return got.Tool == "Deep Think" && name == "deepthink" || strings.EqualFold(got.Model, strings.ReplaceAll(name, "-", " ")) ||
		strings.EqualFold(got.Model, name) || name == "thinking" && (got.Model == "High" || got.Model == "Expert")
}

func TestEachOfChatGPTsPagesAndPickers(t *testing.T) {
	d := sit(t)
	site := d.open(webaitest.ChatGPT, webaitest.Options{Variant: webaitest.SearchUnits})
	wantAnswer(t, d.ask(site, gt.Args{"model": "extra-high", "session": "units"}), "This is answer 1.")
	wantAnswer(t, d.ask(site, gt.Args{"model": "thinking", "session": "units"}), "This is answer 2.")
	if got := wantPrompts(t, site, 2); got[0].Model != "Extra High" || got[1].Model != "High" {
		t.Errorf("by the slider: %v", got)
	}

	site = d.open(webaitest.ChatGPT, webaitest.Options{
		Variant: webaitest.OldPicker, Answer: `<div><iframe sandbox="allow-scripts" src="{elsewhere}/files/report"></iframe></div>`,
		Files: map[string][]byte{"report": []byte("<html><h1>Tides</h1><p>High tide is at noon.</p>")},
	})
	d.ask(site, gt.Args{"model": "thinking", "features": "deep_research"}).Succeeds().Shows("# Tides", "High tide is at noon.")
	if got := wantPrompts(t, site, 1); got[0].Model != "Thinking" {
		t.Errorf("by the older list: %v", got)
	}
}

// takeUp gives the capabilities that one turn can try. A site has one tool on at a time.
func takeUp(untried, has []string) (now, later []string) {
	for _, capability := range untried {
		if !slices.Contains(has, capability) || capability == "deep_research" && slices.Contains(now, "image") {
			later = append(later, capability)
		} else {
			now = append(now, capability)
		}
	}
	return now, later
}

func TestWhatIsUndeclaredIsRefusedBeforeThePageIsTouched(t *testing.T) {
	sit(t).each(func(d desk, vendor string) {
		site := d.open(vendor, webaitest.Options{})
		d.ask(site, gt.Args{"model": "turbo"}).Ends(engines.Blocked, engines.CodeCapabilityUnsupported).Shows("turbo")
		for _, model := range d.declared(vendor) {
			for capability, args := range map[string]gt.Args{"image": {"features": "image"}, "deep_research": {"features": "deep_research"}, "video": {"features": "video"}, "context": {"files": "a.txt"}} {
				if args["model"] = model.Model; !slices.Contains(model.Capabilities, capability) {
					d.ask(site, args).Ends(engines.Blocked, engines.CodeCapabilityUnsupported).Shows(capability)
				}
			}
		}
		if site.Visits() != 0 {
			d.t.Error("the site was visited")
		}
	})
}

func TestAModelThatCannotBeSelectedIsAnError(t *testing.T) {
	d := sit(t)
	site := d.open(webaitest.ChatGPT, webaitest.Options{Locked: "Pro"}, hasty, "models: {pro: {label: Pro}, old: {label: Legacy}}")
	for _, model := range []string{"pro", "old"} {
		d.ask(site, gt.Args{"model": model}).Ends(engines.Failed, webai.CodeNotSelected).Shows("nothing was sent", "Instant")
	}
	wantPrompts(t, site, 0)
}

func TestArtifactsAreSavedAndZipPathsChecked(t *testing.T) {
	d := sit(t)
	linked, clicked := zipOf(t, "src/main.py"), zipOf(t, "README.md")
	site := d.open(webaitest.ChatGPT, webaitest.Options{
		Answer: `<pre><code class="language-python">print(1)</code></pre><p><img src="{elsewhere}/files/drawn.png"></p>
			<p><a href="/files/linked.zip">One</a> <a href="sandbox:/mnt/data/result.zip">Download result.zip</a> <a href="/files/up.zip">Up</a> <a href="/files/root.zip">Root</a></p>`,
		Files: map[string][]byte{"drawn.png": picture(t), "linked.zip": linked, "result.zip": clicked, "up.zip": zipOf(t, `a\..\..\up.txt`), "root.zip": zipOf(t, "/root.txt")},
	})
	r := d.ask(site, gt.Args{"features": "code"}).Succeeds().Warns(engines.CodePartial).Shows("leads outside", "up.txt", "root.txt")
	files := savedFile(t, r)
	if !slices.Equal(files[".zip"], []string{string(linked), string(clicked)}) || !slices.Equal(files[".py"], []string{"print(1)\n"}) || len(files[".png"]) != 1 {
		t.Fatalf("got %v in:\n%s", r.Files, r.Text())
	}
	if size, err := png.DecodeConfig(strings.NewReader(files[".png"][0])); err != nil || size.Width < 240 || size.Width > 260 {
		t.Errorf("the picture of another origin is %+v: %v", size, err)
	}
	if kept, _ := os.ReadDir(filepath.Dir(r.Files[0].Path)); len(kept) != len(r.Files) {
		t.Errorf("the folder has %v", kept)
	}
}

// project has two files that may be sent, among those that may not. Each of those holds the word unsendable.
func (d desk) project() {
	writeFiles(d.t, d.files, map[string]string{
		"app/main.go": "package main\n\n\tfunc main() {}\n", "app/README.md": "```sh\nmake\n```\n",
		"app/.env": "unsendable", "app/tls.pem": "unsendable", "app/secrets/db.txt": "unsendable", "app/node_modules/x.js": "unsendable", "app/logo.bin": "unsendable\x00",
		"app/deploy.sh": "unsendable ghp_" + strings.Repeat("a", 36), "app/db.conf": "unsendable " + configuredSecret, "other.txt": "unsendable",
	})
	must(d.t, os.Symlink("../other.txt", filepath.Join(d.files, "app/link.txt")))
}

func TestContextGoesInlineOrUploadedWithoutSecretsOrLinks(t *testing.T) {
	d := sit(t)
	d.project()
	site := d.open(webaitest.Gemini, webaitest.Options{})
	session := d.ask(site, gt.Args{"files": "app"}).Succeeds().Warns(engines.CodePartial).Shows("8 files were left out").Session
	if got := wantPrompts(t, site, 1)[0]; !strings.Contains(got.Text, "```\npackage main\n\n\tfunc main() {}\n```") || !strings.Contains(got.Text, "``````\n```sh") || strings.Contains(got.Text, "unsendable") || len(got.Uploads) > 0 {
		t.Errorf("inline, the server got %q", got)
	}

	long, drawn := strings.Repeat("Too long to type.\n", 4000), picture(t)
	writeFiles(t, d.files, map[string]string{"app/long.txt": long, "chart.png": string(drawn)})
	d.ask(site, gt.Args{"files": "app", "features": "inline"}).Ends(engines.Failed, engines.CodeInvalidRequest).Shows("cannot go inline")
	d.ask(site, gt.Args{"files": []string{"app", "chart.png"}, "session": session}).Succeeds()
	got := wantPrompts(t, site, 2)[1]
	if sent := string(got.Uploads["context-package.md"]); got.Text != "When does the harbour close?" || !strings.Contains(sent, long) || strings.Contains(sent, "unsendable") || !bytes.Equal(got.Uploads["chart.png"], drawn) {
		t.Errorf("as uploads, the server got %.300q", got)
	}
}

func TestContextDryRunAndBudget(t *testing.T) {
	d := sit(t)
	d.project()
	site := d.open(webaitest.ChatGPT, webaitest.Options{}, "token_budget: 500")
	d.ask(site, gt.Args{"command": "context", "files": "app"}).Succeeds().Hides("unsendable").Shows("Nothing was sent", "of 500 tokens, transport inline",
		`"app/main.go","bytes":30`, `"app/link.txt","leftOut":"a symbolic link"`, `"app/.env","leftOut":"its name looks secret"`, `"app/db.conf","leftOut":"it seems to hold`)

	writeFiles(t, d.files, map[string]string{"long.txt": strings.Repeat("word ", 400)})
	d.ask(site, gt.Args{"files": "*.txt"}).Ends(engines.Failed, engines.CodeTooLarge).Shows("budget for chatgpt is 500")
	d.ask(site, gt.Args{"files": []string{"app/.env", "app/link.txt", "app/secrets/db.txt"}}).Ends(engines.Failed, engines.CodeInvalidRequest).Shows("nothing that may be sent")
	d.ask(site, gt.Args{"files": "missing.go"}).Ends(engines.Failed, engines.CodeFileUnreadable)
	d.ask(site, gt.Args{"files": "../webai/chatgpt.yaml"}).Ends(engines.Blocked, engines.CodeGateClosed)
	if site.Visits() != 0 {
		t.Error("the site was visited")
	}
}
