// What the flow asks of a vendor's page. Steps do all the acting: this only looks, and marks an element for one.
async ({ method, vendor, turn, argument }) => {
  const { selectors } = vendor;
  const squash = (text) => (text ?? "").replace(/\s+/g, " ").trim();
  const essence = (text) => (text ?? "").toLowerCase().replaceAll("ς", "σ").replace(/[^\p{L}\p{N}]+/gu, "");
  const opening = essence(turn.opening);
  const busyWatch = Symbol.for("gateway.busy");
  const wordsOf = (element) => squash(element.innerText || element.getAttribute("aria-label"));
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true }) || getComputedStyle(element).display === "contents";
  const isUsable = (element) => isShown(element) && !element.matches(":disabled, [aria-disabled=true]");
  const follows = (a, b) => !!(b.compareDocumentPosition(a) & Node.DOCUMENT_POSITION_FOLLOWING);
  const outermost = (all) => all.filter((element) => !all.some((other) => other !== element && other.contains(element)));

  const inert = document.implementation.createHTMLDocument(""); // a copy in it loads nothing

  const isSelector = (selector) => selector.split(/,(?![^[(]*[\])])/).every((one) => CSS.supports(`selector(${one})`));

  function query(selector, root = document) {
    if (!selector.startsWith("text=")) return isSelector(selector) ? [...root.querySelectorAll(selector)] : [];
    return query("button, a, [role=button]", root).filter((element) => essence(wordsOf(element)) === essence(selector.slice(5)));
  }

  // matches gives what the first selector that finds anything finds.
  const matches = (list, fits = isShown, root = document) => (list ?? []).map((one) => query(one, root).filter(fits)).find((all) => all.length) ?? [];

  const prompts = outermost(matches(selectors.prompt));
  const answers = outermost(matches(selectors.answer));
  const turns = outermost(matches(selectors.turn));
  // What is said in the conversation, or titles one, is never taken for a control or a notice of the site's.
  const isSites = (element) => ![...prompts, ...answers, ...turns].some((said) => said.contains(element)) && !element.closest("nav");
  const control = (list, fits = isShown) => matches(list, (element) => fits(element) && isSites(element))[0];
  const composer = control(selectors.composer);
  const typed = composer ? (composer.value ?? composer.innerText) : "";

  // fresh is the answer to the turn's own prompt, in as many parts as the site gives it.
  function fresh() {
    const own = prompts.filter((element) => essence(element.textContent).includes(opening));
    const mine = own[turn.baseline.samePrompt] ?? (turn.baseline.samePrompt ? null : own.at(-1));
    if (!mine) return { parts: answers.length ? answers.slice(turn.baseline.answers) : turns.slice(turn.baseline.turns + 1), own };
    const next = prompts[prompts.indexOf(mine) + 1];
    const candidates = answers.length ? answers : turns.filter((element) => !prompts.some((prompt) => element.contains(prompt)));
    return { parts: candidates.filter((element) => follows(element, mine) && (!next || follows(next, element))), own, mine, next };
  }

  function bodiesOf(part) {
    const asides = (selectors.aside ?? []).flatMap((one) => query(one, part));
    const isAnswer = (element) => !asides.some((aside) => aside.contains(element));
    const bodies = outermost(matches(selectors.text, (element) => isShown(element) && isAnswer(element), part));
    return { bodies: bodies.length ? bodies : [part], isAnswer };
  }

  // framedCode is the code of a frame whose header has only a language and buttons.
  function framedCode(frame) {
    const [header, rest, more] = frame.children;
    const code = rest && !more && header.querySelector("button") && !header.querySelector("pre") && rest.querySelector("pre code");
    if (!code || rest.textContent.trim() !== code.textContent.trim()) return null;
    const language = squash(clean(header, () => true)?.textContent).toLowerCase();
    if (!/^[\w+#.-]{0,20}$/.test(language)) return null;
    const pre = inert.createElement("pre");
    pre.append(Object.assign(inert.createElement("code"), { className: language ? `language-${language}` : code.className, textContent: code.textContent }));
    return pre;
  }

  // clean copies an answer without the site's buttons and what is not shown, and with code blocks bare.
  function clean(node, isAnswer) {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.cloneNode();
    const inFormula = node.closest("math, .katex");
    if (!isAnswer(node) || (!inFormula && !isShown(node)) || node.matches("button:not(:has(img)), svg, script, style, .sr-only")) return null;
    const copy = inert.importNode(node, false);
    const framed = framedCode(node);
    if (framed) return copy.append(framed), copy;
    if (node.localName === "a" && node.href) copy.setAttribute("href", node.href);
    const code = node.localName === "pre" && node.querySelector("code");
    copy.append(...[...(code ? [code] : node.childNodes)].map((child) => clean(child, isAnswer)).filter(Boolean));
    return copy;
  }

  function isPlaceholder(text) {
    const bare = essence(text).replace(/\d+/g, "");
    const rest = (vendor.placeholders ?? []).map(essence).sort((a, b) => b.length - a.length).reduce((left, words) => left.replaceAll(words, ""), bare);
    const isStatus = (words) => bare.startsWith(essence(words)) && text.length < 200 && /(…|\.\.\.)$/.test(text);
    return (bare !== "" && rest === "") || /^thought ?for.{0,20}$/i.test(text) || (vendor.placeholders ?? []).some(isStatus);
  }

  const picturesIn = (parts) => parts.flatMap((part) => query("img", part)).filter((image) => isShown(image) && image.naturalWidth >= 200 && !image.closest("a[href^=http]"));
  const isArchive = (element) => /\.zip$/i.test(element.download || element.pathname || "") || (!element.href && /\.zip\b/i.test(element.innerText));
  const archivesIn = (parts) => outermost(parts.flatMap((part) => query("a, button", part)).filter((element) => isShown(element) && isArchive(element)));

  function answer() {
    const { parts, own, mine, next } = fresh();
    const copies = parts.flatMap((part) => {
      const { bodies, isAnswer } = bodiesOf(part);
      return bodies.map((body) => clean(body, isAnswer)).filter(Boolean);
    });
    const last = parts.at(-1);
    const isOwn = (mark) => last && isShown(mark) && follows(mark, last) && (!next || follows(next, mark));
    const marked = matches(selectors.finished, isOwn).length > 0;
    const said = copies.filter((copy, i) => !isPlaceholder(squash(copy.textContent)) || (marked && i === copies.length - 1));
    const holding = copies.length > 0 && said.at(-1) !== copies.at(-1);
    return { parts, own, mine, next, said, marked, holding, text: squash(said.map((copy) => copy.textContent).join(" ")) };
  }

  /** @type {(text: string, most: number) => string} It cuts between words, so as not to leave the start of a secret. */
  function firstWords(text, most) {
    return text.length > most ? text.slice(0, most).replace(/[!-~]+$/, "") : text;
  }

  // siteLines is the page's own words: its banners, toasts and dialogs.
  function siteLines() {
    const lines = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const parent = walker.currentNode.parentElement;
      if (walker.currentNode.data.trim() && !composer?.contains(parent) && isSites(parent) && isShown(parent)) lines.push(firstWords(squash(parent.innerText), 300));
    }
    return lines;
  }

  const saying = (lines, phrases) => lines.find((line) => (phrases ?? []).some((phrase) => essence(line).includes(essence(phrase)))) ?? "";

  /** @type {(parts: Element[]) => boolean} It marks what holds an answer's frame, and nothing else of the answer. */
  function markReport(parts) {
    const frame = parts.flatMap((part) => query("iframe", part)).filter(isShown).at(-1);
    const holder = frame?.parentElement.innerText.trim() ? frame : frame?.parentElement;
    for (const old of query("[data-gateway-report]")) if (old !== holder) old.removeAttribute("data-gateway-report");
    holder?.toggleAttribute("data-gateway-report", true);
    return !!frame;
  }

  function look() {
    const { parts, own, mine, next, marked, holding, text } = answer();
    const lines = siteLines();
    const isBusy = (sign) => isShown(sign) && !sign.closest("nav") && ![...answers, ...turns].some((old) => old.contains(sign) && !parts.some((part) => old.contains(part) || part.contains(old)));
    // A notice may stand where the answer should. But an answer may well repeat its question's words.
    const unasked = (vendor.limit_words ?? []).filter((phrase) => !essence(mine?.textContent).includes(essence(phrase)));
    const inAnswer = text.length < 300 && !marked ? saying([text], unasked) : "";
    const alerts = query("[role=alert]").filter((alert) => isShown(alert) && (isSites(alert) || parts.some((part) => part.contains(alert)))).map(wordsOf);
    return {
      composer: !!composer,
      typed: essence(typed).length,
      sendable: !!control(selectors.send, isUsable),
      guest: !!control([...(selectors.login ?? []), "text=Log in", "text=Sign in"]),
      limit: inAnswer || saying([...lines, ...alerts], vendor.limit_words),
      fault: saying([...alerts, ...lines.filter((line) => line.length < 200)], ["something went wrong", "network error", "an error occurred"]),
      echoed: own.length > turn.baseline.samePrompt || (!prompts.length && lines.some((line) => opening && essence(line).includes(opening))),
      counts: { answers: answers.length, turns: turns.length, samePrompt: own.length },
      busy: !next && (!!control(selectors.stop) || matches(selectors.busy, isBusy).length > 0 || parts.some((part) => part.matches("[aria-busy=true]"))),
      wasBusy: !!document[busyWatch]?.seen,
      begun: parts.length > 0,
      marked,
      holding,
      text,
      pictures: picturesIn(parts).length,
      framed: markReport(parts),
      loading: parts.some((part) => query("img", part).some((image) => !image.complete && image.loading !== "lazy")),
      attached: (argument ?? []).every((name) => lines.some((line) => line.includes(name.replace(/\.\w+$/, "")))),
    };
  }

  // A short answer's stop button may come and go between two looks.
  function watchForBusy() {
    document[busyWatch]?.observer.disconnect();
    const observer = new MutationObserver(() => control(selectors.stop) && ((document[busyWatch].seen = true), observer.disconnect()));
    document[busyWatch] = { observer, seen: false };
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    return true;
  }

  function mark(element) {
    for (const old of query("[data-gateway-target]")) old.removeAttribute("data-gateway-target");
    element?.setAttribute("data-gateway-target", "");
    return !!element;
  }

  // A label is a whole word of an entry's first line, so that Flash is not found in Flash-Lite, nor High in Extra High.
  const bears = (element, label) => {
    const line = ` ${(element.innerText || element.getAttribute("aria-label") || "").trim().split("\n")[0].toLowerCase().replace(/[^\p{L}\p{N}.-]+/gu, " ")} `;
    const has = (words) => line.includes(` ${words.toLowerCase()} `) || line.includes(` ${words.toLowerCase()}s `);
    return has(label) && !(vendor.model_slider ?? []).some((longer) => longer !== label && longer.includes(label) && has(longer));
  };
  const menuEntries = "[role^=menuitem], [role=option], [role=menu] button, [role=listbox] button";
  const entryFor = (label) => query(menuEntries).filter((entry) => isUsable(entry) && bears(entry, label) && !/upgrade/i.test(entry.innerText) && !entry.querySelector("[role=slider]") && (label === vendor.model_submenu || !entry.matches("[aria-haspopup]"))).sort((a, b) => wordsOf(a).length - wordsOf(b).length)[0];

  const slider = query("[role=menu] [role=slider], [data-model-reasoning-effort-slider] [role=slider]").find((one) => isShown(one.parentElement));
  const position = slider && slider.getAttribute("aria-valuenow") - slider.getAttribute("aria-valuemin");

  /** @type {(choice: {menu: string, labels: string[]}) => string} It marks the next thing to use in an open menu, and says how. */
  function markWay({ menu, labels }) {
    if (mark(labels.map(entryFor).find(Boolean))) return "entry";
    if (menu !== "model_menu") return "";
    const wanted = (vendor.model_slider ?? []).findIndex((label) => labels.includes(label));
    if (slider && wanted >= 0 && wanted <= slider.getAttribute("aria-valuemax") - slider.getAttribute("aria-valuemin")) {
      mark(slider.closest("[role=menuitem]") ?? slider);
      return ["ArrowRight", "there", "ArrowLeft"][Math.sign(position - wanted) + 1];
    }
    const submenu = vendor.model_submenu && entryFor(vendor.model_submenu);
    return submenu && !submenu.matches("[aria-expanded=true]") && mark(submenu) ? "submenu" : "";
  }

  // isChosen wants the choice to be shown: ticked in the open menu, on the menu's button, or as a chip by the composer.
  function isChosen(menu, label) {
    if (menu === "model_menu" && slider && vendor.model_slider?.[position] === label) return true;
    if (entryFor(label)?.matches("[aria-checked=true], [aria-selected=true]")) return true;
    if (menu === "model_menu") return matches(selectors.model_menu).some((button) => bears(button, label));
    const chips = query("[aria-pressed=true], [data-testid*=pill], [class*=pill], [class*=chip], [class*=deselect]");
    return chips.some((chip) => isShown(chip) && isSites(chip) && essence(wordsOf(chip)).includes(essence(label.split(" ").at(-1))));
  }

  async function download(address, most) {
    try {
      const reply = await fetch(address);
      const blob = await reply.blob();
      if (!reply.ok || blob.size > most) return "";
      const reader = new FileReader();
      await new Promise((done) => ((reader.onloadend = done), reader.readAsDataURL(blob)));
      return reader.result.slice(reader.result.indexOf(",") + 1);
    } catch {
      return ""; // another origin may refuse to be read; a step gets it then
    }
  }

  const artifacts = () => {
    const { parts } = answer();
    return [...picturesIn(parts), ...archivesIn(parts)];
  };

  const methods = {
    look,
    isChosen: ({ menu, labels }) => labels.some((label) => isChosen(menu, label)),
    watchForBusy,
    markPart: (part) => mark(part === "file_input" ? matches(selectors[part], (e) => e.type === "file" || isUsable(e))[0] : control(selectors[part], isUsable)),
    markWay,
    history: () => ({
      link: matches(selectors.history, () => true)[0]?.href ?? "",
      words: squash((document.querySelector("main") ?? document.body).innerText).split(" ").length,
      turns: answers.length + turns.length,
    }),
    entries: () => query(menuEntries).filter(isShown).map((entry) => firstWords(wordsOf(entry), 60)).slice(0, 20),
    markArtifact: (index) => mark(artifacts()[index]),
    fetchArtifact: ({ index, most }) => download(artifacts()[index]?.currentSrc ?? artifacts()[index]?.href ?? "about:", most),
    collect() {
      const { parts, said } = answer();
      const cited = new Set(said.flatMap((copy) => query("a[href]", copy).map((link) => link.getAttribute("href"))));
      const isSource = (link) => /^https?:/.test(link.href) && link.host !== location.host && !cited.has(link.href) && cited.add(link.href);
      return {
        title: document.title,
        html: said.map((copy) => `<div>${copy.innerHTML}</div>`).join("\n"),
        sources: parts.flatMap((part) => query("a[href]", part).filter(bodiesOf(part).isAnswer)).filter(isSource).map((link) => ({ text: wordsOf(link), url: link.href })),
        artifacts: artifacts().map((e) => ({ picture: e.localName === "img", name: e.download || /[\w.-]+\.zip/i.exec(`${e.pathname ?? ""} ${e.innerText}`)?.[0] || "" })),
      };
    },
    doctor: () =>
      Object.entries(selectors).flatMap(([part, list]) =>
        (list ?? []).map((selector) => ({
          part, selector, matches: query(selector).length, shown: query(selector).filter(isShown).length,
          invalid: !selector.startsWith("text=") && !isSelector(selector),
        })),
      ),
  };
  return methods[method](argument);
}
