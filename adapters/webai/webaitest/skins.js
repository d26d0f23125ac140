// The markup of each site. A data-is attribute tells app.js what an element is for, and is gone before it is shown.
const cosmetic = site.variant === "cosmetic";
const structural = site.variant === "structural";
const named = (attributes) => (cosmetic ? `class="x${attributes.length}q"` : attributes);
const icon = `<svg width="16" height="16"><circle cx="8" cy="8" r="7"/></svg>`;

const skins = {
  chatgpt: {
    path: "/c/",
    models: [["Instant", "Answers right away"], ["Medium", "Thinks"], ["High", "Thinks longer"], ["Extra High", "Thinks longest"], ["Pro", "Research-grade"]],
    tools: ["Create image", "Deep research", "Web search"],
    login: `<button data-testid="login-button">Log in</button>`,
    limit: "You've hit your limit. Please try again after 4:10 PM.",
    picker: `<button data-is="picker" class="__composer-pill" aria-haspopup="menu"></button>`,
    pickerText: (model) => model,
    submenu: "Effort",
    composer: `<form><button type="button" data-is="tools" ${named(`data-testid="composer-plus-btn"`)} aria-label="Add files and tools">${icon}</button>
      <input type="file" accept="image/*" hidden><input type="file" data-is="file" multiple hidden>
      ${structural ? `<fieldset><div><textarea data-is="composer" placeholder="Ask anything"></textarea></div></fieldset>`
        : `<textarea style="display: none"></textarea><div data-is="composer" contenteditable="true" ${named(`id="prompt-textarea" class="ProseMirror"`)}><p><br></p></div>`}
      <span data-is="chips"></span><span data-is="action"></span></form>`,
    idle: `<button type="button" aria-label="Start voice mode">${icon}</button>`,
    send: `<button type="submit" ${named(`data-testid="send-button"`)} aria-label="Send prompt">${icon}</button>`,
    stop: `<button type="button" ${named(`data-testid="stop-button"`)} aria-label="Stop streaming">${icon}</button>`,
    chip: (tool) => `<button type="button" class="__composer-pill">${tool === "Create image" ? "Image" : "Research"}</button>`,
    prompt: (n) => `<article data-testid="conversation-turn-${2 * n}"><h5 class="sr-only">You said:</h5>
      <div data-is="text" ${structural ? "" : `data-message-author-role="user"`}></div>
      <button data-testid="copy-turn-action-button" aria-label="Copy">${icon}</button></article>`,
    answer: (n) => `<article data-testid="conversation-turn-${2 * n + 1}"><h6 class="sr-only">ChatGPT said:</h6>
      <div ${structural ? "" : `data-message-author-role="assistant"`}><div data-is="text" ${named(`class="markdown prose"`)}></div><div data-is="sources"></div></div>
      <div data-is="footer"></div></article>`,
    placeholder: "Thinking",
    finished: `<button ${named(`data-testid="copy-turn-action-button"`)} aria-label="Copy">${icon}</button>
      <button data-testid="good-response-turn-action-button" aria-label="Good response">${icon}</button>`,
    code: (language, code) => `<pre><div><div>${language}</div><button>Copy code</button><div><code class="language-${language}">${code}</code></div></div></pre>`,
  },

  gemini: {
    path: "/app/",
    models: [["Flash-Lite", "Fastest answers"], ["Flash", "All-round help"], ["Pro", "Advanced maths and code"]],
    tools: ["Create images", "Canvas", "Deep Think"],
    login: `<a href="/auth/login">Sign in</a>`,
    limit: "You've reached your limit for now. Your limit resets at 4:10 PM.",
    picker: `<button data-is="picker" ${named(`data-test-id="bard-mode-menu-button"`)} aria-label="Open mode picker"></button>`,
    pickerText: (model) => model,
    composer: `<div>${structural ? "<section>" : "<rich-textarea>"}
      <div data-is="composer" ${named(`class="ql-editor"`)} contenteditable="true" role="textbox" aria-label="Enter a prompt here"><p><br></p></div>
      ${structural ? "</section>" : "</rich-textarea>"}<div class="ql-clipboard" contenteditable="true" hidden></div>
      <button data-is="uploads" aria-label="Open upload file menu">${icon}</button>
      <toolbox-drawer><button data-is="tools">Tools</button></toolbox-drawer><span data-is="chips"></span><span data-is="action"></span></div>`,
    uploadEntry: `<button role="menuitem" data-test-id="local-images-files-uploader-button">Upload files</button>`,
    idle: `<button ${named(`class="send-button"`)} aria-label="Send message" aria-disabled="true">${icon}</button>`,
    send: `<button ${named(`class="send-button"`)} aria-label="Send message">${icon}</button>`,
    stop: `<button aria-label="Stop response">${icon}</button>`,
    chip: (tool) => `<button aria-pressed="true">${tool === "Create images" ? "Image" : tool}</button>`,
    prompt: () => (structural ? `<div><p data-is="text"></p></div>` : `<user-query><p data-is="text"></p></user-query>`),
    answer: (n) => `<${structural ? `section data-response-index="${n}"` : "model-response"}>
      <model-thoughts><message-content><div class="markdown">Weighing the question</div></message-content></model-thoughts>
      <${structural ? "div" : "message-content"}><div data-is="text" ${named(`class="markdown"`)}></div></${structural ? "div" : "message-content"}>
      <div data-is="sources"></div><div data-is="footer"></div></${structural ? "section" : "model-response"}>`,
    placeholder: "Just a sec…",
    running: `<div role="progressbar">${icon}</div>`,
    finished: `<div ${named(`class="response-footer complete"`)}><button aria-label="Good response">${icon}</button><button data-test-id="copy-button">${icon}</button></div>`,
    code: (language, code) => `<code-block><div><span>${language[0].toUpperCase() + language.slice(1)}</span><button aria-label="Copy code">${icon}</button></div>
      <div><pre><code>${code}</code></pre></div></code-block>`,
  },

  grok: {
    path: "/c/",
    models: [["Auto", "Chooses Fast or Expert"], ["Fast", "Quick responses"], ["Expert", "Thinks hard"], ["Heavy", "Team of experts"]],
    login: `<a href="/auth/login">Sign in</a>`,
    limit: "Message limit reached",
    picker: `<button data-is="picker" ${named(`id="model-select-trigger"`)} aria-label="Model select"></button>`,
    pickerText: (model) => model,
    composer: `<form>${structural ? "<section><div>" : ""}<div data-is="composer" contenteditable="true" ${named(`class="tiptap ProseMirror"`)}><p><br></p></div>
      ${structural ? "</div></section>" : ""}<span data-is="chips"></span><span data-is="action"></span></form>`,
    idle: `<button type="submit" aria-label="Submit" disabled>${icon}</button>`,
    send: structural ? `<div role="button" tabindex="0">Submit</div>` : `<button type="submit" aria-label="Submit">${icon}</button>`,
    stop: `<button type="button" aria-label="Stop model response">${icon}</button>`,
    prompt: () => `<div data-is="text" ${named(`data-testid="user-message"`)}></div>`,
    answer: () => `<div data-testid="assistant-message">${structural ? "<section><div>" : ""}<div data-is="text" ${named(`class="response-content-markdown"`)}></div>
      ${structural ? "</div></section>" : ""}<div data-is="sources"></div><div data-is="footer"></div></div>`,
    placeholder: "Thinking",
    finished: `<button aria-label="Copy">${icon}</button>`,
    code: (language, code) => `<div><div><span>${language}</span><button>Copy</button></div><div><pre><code>${code}</code></pre></div></div>`,
  },
};

const plainTurn = () => `<div><div data-is="text"></div><div data-is="sources"></div><div data-is="footer"></div></div>`;
const skin = {
  ...skins[site.vendor],
  ...{
    "no-composer": { composer: `<div><canvas data-is="composer"></canvas><span data-is="chips"></span><span data-is="action"></span></div>` },
    "no-answers": { prompt: plainTurn, answer: plainTurn },
    "search-units": {
      prompt: (n) => `<div data-chatgpt-search-unit-key="turn-${n}:0:user"><div data-is="text"></div></div>`,
      answer: (n) => `<div><div data-chatgpt-search-unit-key="turn-${n}:2:assistant"><h4 class="sr-only">ChatGPT said:</h4>
        <div data-is="text" data-markdown-text-style="assistant-message"></div><div data-is="sources"></div></div><div data-is="footer"></div></div>`,
      finished: `<div class="turn-action-controls"><button aria-label="Copy">${icon}</button></div>`,
      slider: true,
    },
    "old-picker": {
      models: [["Auto", "Decides"], ["Instant", "Answers right away"], ["Thinking", "Thinks longer"]],
      picker: `<button data-is="picker" data-testid="model-switcher-dropdown-button"></button>`,
      submenu: "",
    },
    "no-busy": { stop: "", running: "" },
    "no-signs": { stop: "", running: "", finished: "" },
  }[site.variant],
};
