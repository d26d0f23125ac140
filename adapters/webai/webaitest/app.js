// How the three sites behave, which is much alike.
function build(markup, parent) {
  const made = document.createRange().createContextualFragment(markup);
  const parts = { root: made.firstElementChild };
  for (const element of made.querySelectorAll("[data-is]")) {
    parts[element.dataset.is] = element;
    element.removeAttribute("data-is");
  }
  parent.append(made);
  return parts;
}

// The sidebar's titles are there to be mistaken for notices and controls.
const ui = build(
  `<style>.sr-only { position: absolute; width: 1px; height: 1px; overflow: hidden } [contenteditable] { white-space: pre-wrap; max-height: 80px; overflow: auto }
    [role=menu] { position: fixed; top: 30px; right: 0; background: white } model-response, user-query, message-content, code-block { display: block }</style>
  <nav><a href="/" aria-label="New chat">New chat</a> <a href="${site.noHistory ? "/" : skin.path + "earlier"}">What is a usage limit</a> <button aria-label="Stop smoking plan: options">${icon}</button></nav>
  <header>${skin.picker}${site.trouble === "guest" ? skin.login : ""}</header>
  <main><div data-is="thread"></div><div data-is="notice"></div>${skin.composer}</main>`,
  document.body,
);
const chat = { id: site.conversation, model: skin.models[0][0], tool: "", turns: 0, running: false, uploading: 0 };
const paragraphs = () => [...ui.composer.childNodes].map((line) => (line.innerText ?? line.data).replace(/\n$/, ""));
const typed = () => ui.composer.value ?? paragraphs().join("\n");
function write(text) {
  if ("value" in ui.composer) return void (ui.composer.value = text);
  ui.composer.innerHTML = "<p><br></p>";
  if (text) ui.composer.firstChild.textContent = text;
}

function refresh() {
  const sendable = typed().trim() && !chat.uploading && site.trouble !== "limit-banner";
  ui.picker.textContent = skin.pickerText(chat.model);
  ui.action.innerHTML = chat.running ? skin.stop : sendable ? skin.send : skin.idle;
  ui.action.onclick = (event) => {
    event.preventDefault();
    if (chat.running) fetch(`/api/conversations/${chat.id}/stop`, { method: "POST" });
    else if (sendable && site.trouble !== "dead-button") send();
  };
}

const closeMenu = () => document.querySelector("[role=menu]")?.remove();
function openMenu(entries, pick) {
  closeMenu();
  const { root } = build(`<div role="menu">${entries.join("")}</div>`, document.body);
  [...root.children].forEach((entry, i) => (entry.onclick = () => (closeMenu(), pick(i), refresh())));
}

const listModels = () =>
  openMenu(skin.models.map(([name, about]) => `<div role="menuitemradio" aria-checked="${name === chat.model}"><div>${name}</div><div>${about}</div></div>`), (i) => {
    if (skin.models[i][0] === site.locked) ui.notice.textContent = "Get more with a paid plan";
    else chat.model = skin.models[i][0];
  });
function openSlider() {
  const { owner, thumb } = build(`<div role="menu"><div role="menuitem" tabindex="0" data-is="owner">Effort
    <span data-model-reasoning-effort-slider><span role="slider" data-is="thumb" aria-valuemin="0" aria-valuemax="4">${icon}</span></span></div></div>`, document.body);
  const move = (by) => {
    const at = Math.max(0, Math.min(4, skin.models.findIndex(([name]) => name === chat.model) + by));
    thumb.setAttribute("aria-valuenow", at);
    chat.model = skin.models[at][0];
    refresh();
  };
  owner.onkeydown = ({ key }) => move({ ArrowRight: 1, ArrowLeft: -1 }[key] ?? 0);
  move(0);
}
ui.picker.onclick = () => {
  if (skin.slider) openSlider();
  else if (skin.submenu) openMenu([`<div role="menuitem" aria-haspopup="menu">${skin.submenu} ${chat.model}</div>`], listModels);
  else listModels();
};
ui.tools?.addEventListener("click", () =>
  openMenu(skin.tools.map((name) => `<div role="menuitem">${name}</div>`), (i) => build(skin.chip((chat.tool = skin.tools[i])), ui.chips)),
);

async function upload({ target }) {
  for (const file of [...target.files]) {
    build("<span></span>", ui.chips).root.textContent = file.name;
    chat.uploading++;
    refresh();
    await fetch(`/api/uploads/${encodeURIComponent(file.name)}`, { method: "POST", body: file });
    chat.uploading--;
    refresh();
  }
}
ui.file?.addEventListener("change", upload);
ui.uploads?.addEventListener("click", () => openMenu([skin.uploadEntry], () => Object.assign(document.createElement("input"), { type: "file", onchange: upload }).click()));

function addPrompt(text) {
  const turn = build(skin.prompt(chat.turns), ui.thread);
  turn.text.textContent = text;
  return turn.root;
}

function draw(turn, { phase, html, sources }) {
  chat.running = phase === "thinking" || phase === "writing";
  turn.text.innerHTML = { thinking: skin.placeholder, limited: skin.limit }[phase] ?? html;
  for (const code of turn.text.querySelectorAll("pre > code[class]")) code.parentElement.outerHTML = skin.code(code.className.replace("language-", ""), code.innerHTML);
  // A file of the sandbox has no address until it is clicked.
  for (const link of turn.text.querySelectorAll("a[href^='sandbox:']")) {
    const name = link.href.split("/").at(-1);
    link.removeAttribute("href");
    link.onclick = async () => {
      const href = URL.createObjectURL(await (await fetch(`/files/${name}`)).blob());
      Object.assign(document.createElement("a"), { href, download: name }).click();
    };
  }
  turn.sources.innerHTML = (sources ?? []).map((address, i) => `<a href="${address}">Source ${i + 1}</a>`).join(" ");
  turn.footer.innerHTML = chat.running ? (skin.running ?? "") : { failed: `<div role="alert">Something went wrong.</div>`, limited: "" }[phase] ?? skin.finished;
  refresh();
}

async function follow(reply, turn) {
  let rest = "";
  for await (const chunk of reply.body.pipeThrough(new TextDecoderStream())) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop();
    for (const line of lines) draw(turn, JSON.parse(line));
  }
}

// The prompt is shown at once, before the server has heard of it.
async function send() {
  const text = typed();
  const request = fetch("/api/prompts", { method: "POST", body: JSON.stringify({ conversation: chat.id, text, model: chat.model, tool: chat.tool }) });
  write("");
  ui.chips.replaceChildren();
  chat.tool = "";
  if (site.trouble === "swallowed") return refresh();
  const shown = addPrompt(text);
  chat.running = true;
  refresh();
  const reply = await request;
  if (!reply.ok) {
    shown.remove();
    write(text);
    chat.running = false;
    ui.notice.innerHTML = `<div role="alert">${skin.limit}</div>`;
    return refresh();
  }
  chat.id = reply.headers.get("Conversation");
  history.replaceState(null, "", skin.path + chat.id);
  await follow(reply, build(skin.answer(chat.turns++), ui.thread));
}

async function reopen() {
  let turn;
  for (const frame of await (await fetch(`/api/conversations/${chat.id}`)).json()) {
    addPrompt(frame.prompt);
    draw((turn = build(skin.answer(chat.turns++), ui.thread)), frame);
  }
  if (chat.running) await follow(await fetch(`/api/conversations/${chat.id}/stream`), turn);
}

ui.composer.addEventListener("input", refresh);
ui.composer.addEventListener("keydown", (event) => event.key === "Enter" && !event.shiftKey && (event.preventDefault(), ui.action.click()));
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenu());
if (site.trouble === "limit-banner") ui.notice.textContent = skin.limit;
refresh();
if (chat.id) reopen();
