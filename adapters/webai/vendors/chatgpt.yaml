version: 1
url: https://chatgpt.com/
hosts: [chatgpt.com, chat.openai.com]
selectors:
  composer: ['textarea[data-id="prompt-textarea"]', "#prompt-textarea", .ProseMirror, "textarea:not([disabled])", '[contenteditable="true"]']
  send: ['[data-testid="send-button"]', 'button[data-testid*="composer-send"]', 'button[aria-label*="Send" i]', 'form button[type="submit"]']
  stop: ['[data-testid="stop-button"]', 'button[aria-label*="Stop" i]']
  busy: [.result-streaming]
  prompt: ['[data-message-author-role="user"]', '[data-chatgpt-search-unit-key$=":user"]', '[data-turn="user"]']
  answer: ['[data-message-author-role="assistant"]', '[data-chatgpt-search-unit-key$=":assistant"]', '[data-turn="assistant"]']
  turn: ['article[data-testid^="conversation-turn"]']
  text: ['[data-markdown-text-style="assistant-message"]', .markdown]
  finished: ['[data-testid="copy-turn-action-button"]', '.turn-action-controls button[aria-label="Copy" i]', '[data-testid="good-response-turn-action-button"]']
  file_input: ['input[type="file"]:not([accept^="image"])', 'input[type="file"]']
  model_menu: ['[data-testid="model-switcher-dropdown-button"]', 'button.__composer-pill[aria-haspopup="menu"]', 'form button[aria-haspopup="menu"][data-tone="neutral"]', 'button[aria-label*="model" i]']
  feature_menu: ['[data-testid="composer-plus-btn"]', 'button[aria-label*="tools" i]']
  history: ['nav a[href*="/c/"]']
  login: ['[data-testid="login-button"]']
login_urls: ["//auth.", "//auth0.", /auth/, /login]
placeholders: [Thinking, Searching, Searching the web, Answer now, Pro thinking, Reading documents, Analyzing, Creating image, Starting research]
limit_words: [reached your limit, reached our limit, reached the current usage cap, hit your limit, hit the Free plan limit, usage limit, too many requests]
quiet_ms: 1000
token_budget: 196000
capabilities: [follow_up, context, code, image, deep_research]
model_submenu: Effort
model_slider: [Instant, Medium, High, Extra High, Pro]
models:
  instant: {label: Instant, capabilities: [follow_up, context, code, image, deep_research]}
  medium: {label: Medium, capabilities: [follow_up, context, code, image, deep_research]}
  high: {label: High, capabilities: [follow_up, context, code, image, deep_research]}
  extra-high: {label: Extra High, capabilities: [follow_up, context, code, image, deep_research]}
  thinking: {label: High, formerly: Thinking, capabilities: [follow_up, context, code, image, deep_research]}
  pro: {label: Pro, capabilities: [follow_up, context, code]}
features:
  code: {instruction: "Give every file whole, in a code block of its own. If there are several, also put them in /mnt/data/result.zip, and link to it."}
  image: {label: Create image}
  deep_research: {label: Deep research}
