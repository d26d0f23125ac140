version: 1
url: https://grok.com/
hosts: [grok.com]
selectors:
  composer: ['.ProseMirror[contenteditable="true"]', 'textarea[aria-label*="Grok" i]', '[contenteditable="true"]']
  send: ['button[aria-label="Submit"]', text=Submit, 'form button[type="submit"]']
  stop: ['button[aria-label*="Stop" i]']
  prompt: ['[data-testid="user-message"]']
  answer: ['[data-testid="assistant-message"]']
  text: [.response-content-markdown, .markdown]
  aside: [.thinking-container]
  model_menu: ["#model-select-trigger", 'button[aria-label*="model" i]']
  history: ['a[href^="/c/"]', 'a[href^="/chat/"]']
login_urls: ["//accounts.x.ai/", /sign-in, /login]
placeholders: [Thinking, Searching, Browsing]
limit_words: [limit reached, reached your limit, usage limit, too many requests]
quiet_ms: 1500
capabilities: [follow_up, code]
models:
  auto: {label: Auto, capabilities: [follow_up, code]}
  fast: {label: Fast, capabilities: [follow_up, code]}
  expert: {label: Expert, capabilities: [follow_up, code]}
  thinking: {label: Expert, capabilities: [follow_up, code]}
  heavy: {label: Heavy, capabilities: [follow_up, code]}
features:
  code: {instruction: "Give every file whole, in a code block of its own."}
