package external

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/evidence/extract"
	"browser-gateway/gates"
)

func bbProgram(cfg *config.Config) Program {
	return Program{
		Engine: "bb", cfg: cfg, name: "bb-browser", path: cfg.BBBrowserBin, variable: "BB_BROWSER_BIN", askedFor: "--version",
		install: "npm install -g bb-browser && bb-browser site update", instead: "; or run the adapter with browser_adapter, which needs only BB_SITES_DIR",
		settings: "BB_BROWSER_CDP_URL BB_BROWSER_HOME", tearsPipes: true,
	}
}

var (
	// The slash keeps out the subcommands of `site`, such as update.
	bbSite      = regexp.MustCompile(`^\w[\w.-]*(/\w[\w.-]*)+$`)
	bbAddress   = regexp.MustCompile(`(?i)^(https?:|file:/|(javascript|data):\S|[a-z][a-z0-9+.-]*://|[/\\]{2})`)
	bbLogin     = regexp.MustCompile(`(?i)\b(401|unauthori[sz]ed|not logged in|log ?in required|(please|must|need to) (log|sign) ?in|(log|sign) ?in (to|at|first))\b|登录`)
	bbStatus    = regexp.MustCompile(`(?i)\b(HTTP|status):? (40[^13]|4[1-9]\d|5\d\d)`)
	bbFlag      = regexp.MustCompile(`^--(\w+)(=|$)`)
	bbLimit     = regexp.MustCompile(`(?i)\b((HTTP|status):? 429|too many requests|rate.?limit)`)
	bbChallenge = regexp.MustCompile(`(?i)captcha`)
	bbDrift     = regexp.MustCompile(`Cannot (read propert|destructure)|is not (a function|iterable|valid JSON)|Unexpected (token|end of JSON)`)
)

// bbSettled gives a page's scripts a second after its load event, to set their cookies and tokens. It has no character that cmd.exe would read.
const bbSettled = `location.host ? performance.getEntriesByType('navigation').some(function (n) { ` +
	`return Math.min(n.loadEventEnd, Math.max(0, performance.now() - n.loadEventEnd - 1000)) }) ? 'settled' : 'loading' : 'loading'`

// BB runs bb-browser's site adapters.
type BB struct {
	Program
	gates  *gates.Gates
	guard  *gates.Guard
	opened sync.Map // the sites that have a tab, since each `open` leaves another behind
}

// NewBB starts nothing.
func NewBB(cfg *config.Config, open *gates.Gates, guard *gates.Guard) *BB {
	return &BB{Program: bbProgram(cfg), gates: open, guard: guard}
}

type bbArguments struct {
	Site    string           `json:"site"`
	Args    engines.Operands `json:"args"`
	Options engines.Operands `json:"options"`
}

func decodeBB(given engines.Args) (args bbArguments, err error) {
	if err = given.Decode(&args); err == nil && !bbSite.MatchString(args.Site) && !among(bbCatalogCommands, args.Site) {
		err = engines.Invalid("%.60q does not name an adapter", args.Site).WithHint("write site as platform/command, such as arxiv/search")
	}
	return args, err
}

// Plan implements engines.Engine.
func (e *BB) Plan(given engines.Request) (engines.Job, error) {
	args, err := decodeBB(given.Args)
	if err != nil {
		return engines.Job{}, err
	}
	if among(bbCatalogCommands, args.Site) {
		return e.planCatalog(args)
	}
	return engines.Job{Timeout: 2 * time.Minute, Run: func(ctx context.Context, sink engines.Sink) error { return e.serve(ctx, args, sink) }}, nil
}

func (e *BB) serve(ctx context.Context, args bbArguments, sink engines.Sink) error {
	info, err := e.ask(ctx, "site", "info", args.Site)
	if err != nil {
		return err
	}
	info = payload(info)
	if info.Get("readOnly").Type != gjson.True {
		if denial := engines.AsError(e.gates.Require(gates.RiskyActions)); denial != nil {
			denial.Message = args.Site + " is not declared read-only: " + denial.Message
			return denial
		}
	}
	values, err := e.positional(ctx, args, info.Get("args"))
	if err != nil {
		return err
	}
	home, err := e.visit(ctx, info.Get("domain").Str)
	if err != nil {
		return err
	}
	answer, err := e.ask(ctx, append([]string{"site", args.Site}, values...)...)
	if err != nil {
		if engines.HasCode(err, engines.CodeEngineFailed) { // its tab may be what is gone
			e.opened.Delete(home)
		}
		return err
	}
	data := payload(answer)
	if data.Get("error").Str != "" {
		return adapterFailure(data)
	}
	p := extract.Reply([]byte(cmp.Or(data.String(), "[]")))
	p.URL = home
	sink.Page(p)
	return nil
}

// visit makes sure of a tab on the adapter's site, which later versions do not open for themselves.
func (e *BB) visit(ctx context.Context, domain string) (home string, err error) {
	if domain == "" { // it would run in whichever of the user's tabs is in front
		return "", e.gates.Require(gates.SessionAuth)
	}
	u, err := engines.ParseURL("https://" + domain)
	if err == nil {
		err = e.guard.CheckURL(ctx, u)
	}
	if err != nil {
		return "", err
	}
	home = u.String()
	if _, isOpen := e.opened.Load(home); isOpen {
		return home, nil
	}
	out, err := e.run(ctx, nil, "open", home)
	if err == nil && !out.failed { // if it failed, the adapter's run gives the reason
		e.opened.Store(home, true)
		err = e.awaitPage(ctx)
	}
	return home, err
}

// awaitPage waits for the tab that was just opened, since `open` does not. If it cannot tell, the adapter runs anyway.
func (e *BB) awaitPage(ctx context.Context) error {
	const patience = 15 * time.Second
	for end := time.Now().Add(patience); time.Now().Before(end); {
		answer, err := e.ask(ctx, "eval", bbSettled)
		if err != nil || !strings.Contains(answer.Raw, "loading") {
			break
		}
		select {
		case <-time.After(200 * time.Millisecond):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// positional puts the values in declared order, since bb-browser drops the name of a --name and keeps its value.
func (e *BB) positional(ctx context.Context, args bbArguments, declared gjson.Result) ([]string, error) {
	var names []string
	declared.ForEach(func(name, _ gjson.Result) bool {
		names = append(names, name.Str)
		return true
	})
	operands, err := BBOperands(names, args.Args, args.Options)
	if err != nil {
		return nil, err
	}
	bound, err := operands.BindTheirs(names)
	if err != nil {
		return nil, err
	}
	values, used := make([]string, len(names)), 0
	for i, name := range names {
		if values[i] = engines.OperandText(bound[name]); values[i] != "" {
			used = i + 1
		} else if declared.Map()[name].Get("required").Bool() {
			return nil, engines.Invalid("%s needs the argument", args.Site).Quoting(name).WithHint("add it to args")
		}
		if err := e.checkValue(ctx, name, values[i]); err != nil {
			return nil, err
		}
	}
	return values[:used], nil // an empty one keeps the place of an argument that was left out
}

// AsAdapter rewrites a request to bb-browser as one to the built-in adapter engine.
func AsAdapter(given engines.Args) (engines.Args, error) {
	args, err := decodeBB(given)
	if err != nil {
		return nil, err
	}
	if among(bbCatalogCommands, args.Site) {
		return asCatalogRequest(given, args), nil
	}
	var names []string // all that are used; the adapter refuses those that are not its own
	for _, operands := range []engines.Operands{args.Args, args.Options} {
		words := slices.Clone(operands.List)
		for name := range operands.Object {
			words = append(words, "--"+name)
		}
		for _, word := range words {
			if match := bbFlag.FindStringSubmatch(word); match != nil {
				names = append(names, match[1])
			}
		}
	}
	operands, err := BBOperands(names, args.Args, args.Options)
	if err != nil {
		return nil, err
	}
	request := maps.Clone(given)
	request["adapter"] = given["site"]
	maps.DeleteFunc(request, func(name string, _ json.RawMessage) bool { return among("site args options", name) })
	if operands.List != nil {
		request["args"], err = json.Marshal(operands)
	}
	return request, err
}

// BBOperands joins operands as bb-browser takes them, with each --name of the adapter's own written as --name=value.
func BBOperands(names []string, all ...engines.Operands) (joined engines.Operands, err error) {
	for _, given := range all {
		if _, err := (engines.Operands{Object: given.Object}).Bind(names); err != nil {
			return joined, err
		}
		for _, name := range slices.Sorted(maps.Keys(given.Object)) {
			joined.List = append(joined.List, "--"+name+"="+engines.OperandText(given.Object[name]))
		}
		for i := 0; i < len(given.List); i++ {
			operand := given.List[i]
			flag, isFlag := strings.CutPrefix(operand, "--")
			switch name, _, hasValue := strings.Cut(flag, "="); {
			case !isFlag:
			case !slices.Contains(names, name):
				return joined, leadingDash(operand)
			case !hasValue && i+1 < len(given.List):
				i++
				operand += "=" + given.List[i]
			}
			joined.List = append(joined.List, operand)
		}
	}
	return joined, nil
}

func leadingDash(value string) error {
	return engines.Invalid("bb-browser would read %.60q as a flag of its own", value).
		WithHint("give only the adapter's arguments, and start no value with a dash")
}

func (e *BB) checkValue(ctx context.Context, name, value string) error {
	if strings.HasPrefix(value, "-") {
		return leadingDash(value)
	}
	// A browser skips these characters in a URL.
	value = strings.TrimFunc(strings.NewReplacer("\t", "", "\n", "", "\r", "").Replace(value), func(c rune) bool { return c <= ' ' })
	isAddress := bbAddress.MatchString(value)
	u, err := engines.ParseURL(value)
	switch {
	case err != nil && isAddress:
		return err
	case err == nil && (isAddress || among("url uri link host domain server instance endpoint", strings.ToLower(name))):
		return checkURL(ctx, e.gates, e.guard, u)
	}
	return nil
}

// ask runs a command that answers in JSON, as it does on stdout when it fails too.
func (e *BB) ask(ctx context.Context, argv ...string) (gjson.Result, error) {
	out, err := e.run(ctx, nil, append(argv, "--json")...)
	if err != nil {
		return gjson.Result{}, err
	}
	whole := json.Valid([]byte(out.stdout)) // which bounds the depth too
	answer := gjson.Parse(out.stdout)
	switch {
	case whole && (answer.Get("success").Type == gjson.False || answer.Get("error").String() != ""):
		return answer, adapterFailure(answer)
	case out.failed:
		return answer, e.failure(out)
	case !whole && out.stdout != "":
		return answer, e.garbled(out)
	}
	return answer, nil
}

// payload takes off the envelope of any version: {success, data} or {result}.
func payload(answer gjson.Result) gjson.Result {
	if result := answer.Get("result"); result.Exists() {
		return result
	}
	if answer.Get("success").Exists() {
		return answer.Get("data")
	}
	return answer
}

func adapterFailure(answer gjson.Result) error {
	failure := BBFailure(answer, "the site may have changed; try `bb-browser site update`, or browser_fetch", "ask the user to sign in, in bb-browser's own Chrome")
	if answer.Get("usage").Exists() || answer.Get("suggestions").Exists() {
		return engines.Invalid("bb-browser knows no such adapter, or not with these arguments").
			WithHint("`bb-browser site list` shows those that it has").Quoting(failure.Quote)
	}
	return failure
}

// BBFailure gives a code to the object with which an adapter of bb-browser's fails, and quotes it.
// The hints depend on where it ran.
func BBFailure(answer gjson.Result, hint, signInHint string) *engines.Error {
	var words []string
	for _, field := range []string{"error", "hint", "usage", "suggestions", "action"} {
		if said := answer.Get(field).String(); said != "" && said != "[]" {
			words = append(words, field+": "+said)
		}
	}
	failure := engines.Errorf(engines.CodeEngineFailed, "the adapter failed").WithHint("%s", hint)
	needsSignIn := engines.Errorf(engines.CodeLoginRequired, "the site wants a sign-in").WithHint("%s", signInHint)
	switch said := answer.Get("error").String(); {
	case bbLogin.MatchString(said):
		failure = needsSignIn
	case bbLimit.MatchString(said):
		failure = engines.Errorf(engines.CodeRateLimited, "the site has had too many requests").WithHint("call again later, or use another source")
	case bbChallenge.MatchString(said):
		failure = engines.Errorf(engines.CodeChallenge, "the site shows a bot check").WithHint("ask a person to open the site, or use another source")
	case bbDrift.MatchString(said):
		failure.Code, failure.Message = engines.CodeAdapterDrift, "the reply no longer fits the adapter"
	case bbLogin.MatchString(answer.Get("hint").String()) && !bbStatus.MatchString(said): // many give that hint for any failed request
		failure = needsSignIn
	}
	return failure.Quoting(strings.Join(words, "; "))
}

var _ engines.Engine = (*BB)(nil)
