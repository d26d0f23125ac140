package conformance

import (
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"go.yaml.in/yaml/v3"

	"browser-gateway/engines"
	gt "browser-gateway/gateway/gatewaytest"
)

// export gives the session's task file, and a way to run it.
func (t *tab) export() (file gt.Result, replay func() gt.Result) {
	t.Helper()
	file = t.gateway.Call("browser_session", gt.Args{"command": "export", "session": t.session}).Succeeds()
	task := gt.Args{}
	if err := yaml.Unmarshal([]byte(file.Content), &task); err != nil || regexp.MustCompile(`\be\d+\b`).MatchString(file.Content) {
		t.Fatalf("%v in:\n%s", err, file.Content)
	}
	delete(task, "version")
	delete(task, "name")
	task["engine"] = t.driver
	t.Log(file.Content)
	return file, func() gt.Result { return t.gateway.Call("browser_task", task) }
}

const orderPage = `<h1>Order</h1><a href="/order">Basket (%d)</a> <a href="/all">Basket</a><button>Dead</button>
	<div class=buyer><input name=who aria-label=Name></div><div class=payer><input name=who aria-label=Name></div>
	<input id=pin type=password aria-label=Password><textarea aria-label=Note></textarea>
	<ul><li>Tea <button onclick="picked.textContent = 'Tea is chosen'">Pick</button><li>Milk <button onclick="picked.textContent = 'Milk is chosen'">Pick</button></ul>
	<p id=picked></p><button onclick="send()">Send</button><p id=out></p>
	<script>
	async function send() {
		const who = document.querySelector(".payer input").value, reply = await fetch("/api/v1/carts/" + Math.random() + "/orders", {method: "POST", body: who});
		if (!reply.ok) return out.textContent = "No name was given";
		const number = await reply.text();
		history.pushState(null, "", "/orders/" + number + "?at=" + Date.now());
		out.textContent = "Order " + number + " was placed for " + who + " at " + new Date().toISOString();
	}
	</script>`

func TestAnExportedSessionChecksItself(t *testing.T) {
	t.Parallel()
	var orders, status atomic.Int32
	routes := gt.Routes{
		"/order": func(w http.ResponseWriter, r *http.Request) { gt.HTML(fmt.Sprintf(orderPage, orders.Load()))(w, r) },
		"POST /api/v1/carts/{cart}/orders": func(w http.ResponseWriter, r *http.Request) {
			if who, _ := io.ReadAll(r.Body); len(who) == 0 {
				w.WriteHeader(http.StatusUnprocessableEntity)
				return
			}
			gt.Reply(int(status.Load()), "text/plain", fmt.Sprint(orders.Add(1)))(w, r)
		},
	}
	vars := gt.Vars{"DEV_HOSTS": "localhost", "SECRET_PASSWORD": "lantern", "SECRET_PASSWORD_HOSTS": "localhost"}
	onEachDriver(t, vars, routes, func(s *suite) {
		s.run("a flow with trial and error", func(s *suite) {
			status.Store(http.StatusCreated)
			page := s.openIn("order", "/order")
			refs := func(pattern string) []string {
				return regexp.MustCompile(`e\d+`).FindAllString(strings.Join(regexp.MustCompile(pattern+`.*`).FindAllString(page.opened.Content, -1), " "), -1)
			}
			page.do("click Dead")
			page.do("click Nothing of that name")
			page.do("click "+page.ref(`button "Send"`), "screenshot", "console").Shows("No name")
			page.do("hover "+refs("Basket")[0], "click "+refs(`"Name"`)[1], "fill "+refs(`"Name"`)[1]+" with Ad", "fill "+refs(`"Name"`)[1]+" with Ada")
			page.do("fill Password with tulip", gt.Args{"do": "fill", "target": "Note", "value": "a: \"b\" # c\n\n- d "}, "click "+refs(`"Pick"`)[1])
			page.do("click " + page.ref(`button "Send"`)).Shows("was placed")

			file, replay := page.export()
			file.Shows(`fill css=div.payer input[name="who"] with Ada`, "{{secret:PASSWORD}}", "only its position", `text "was placed for Ada at"`,
				`text "Milk is chosen"`, "url /orders/*", "request POST /api/v1/carts/*/orders 201").Hides("Dead", "Nothing", "screenshot", "tulip", "422", "with Ad\n")
			replay().Succeeds()
			replay().Succeeds()
			status.Store(http.StatusInternalServerError)
			replay().Ends(engines.Failed, "server_error")
		})
		s.run("Django's admin", func(s *suite) {
			origin := "http://localhost:" + gt.ServePython(s.T, apps+"admin.py", filepath.Join(s.TempDir(), "db"))
			page := &tab{suite: s, session: "admin"}
			page.opened = page.with(gt.Args{"url": origin + "/admin/"})
			page.opened = page.do("fill "+page.ref(`textbox "Username:"`)+" with ada", "fill Password with lantern-42", "click "+page.ref(`button "Log in"`))
			page.opened = page.do("click " + s.refAfter(page.opened, `"Groups"`, `link "Add"`))
			page.do("fill Name with Bakers", "click "+page.ref(`button "Save"`)).Shows("added successfully")
			file, _ := page.export()
			file.Shows("/admin/auth/group/add/", "request POST /admin/auth/group/add/ 302", "was added successfully").Hides("lantern")
		})
	})
}
