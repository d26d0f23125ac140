version: 1
url: https://gemini.google.com/app
hosts: [gemini.google.com]
selectors:
  composer: [rich-textarea .ql-editor, '[role="textbox"][aria-label*="prompt" i]', 'div[contenteditable="true"]']
  send: ["button.send-button:not(.stop)", 'button[aria-label*="Send message" i]']
  stop: [button.send-button.stop, 'button[aria-label*="Stop" i]']
  busy: ['[role="progressbar"]']
  prompt: [user-query]
  answer: [model-response, "[data-response-index]"]
  text: [message-content, .markdown]
  aside: [model-thoughts]
  finished: [.response-footer.complete, message-actions, '[aria-label*="Good response" i]']
  file_menu: ['button[aria-label*="upload" i]']
  file_input: ['input[type="file"]', 'button[data-test-id="local-images-files-uploader-button"]']
  model_menu: ['[data-test-id="bard-mode-menu-button"]', 'button[aria-label*="mode picker" i]', 'button[aria-label*="model" i]']
  feature_menu: [toolbox-drawer button, 'button[aria-label*="tools" i]']
  history: ['a[href^="/app/"]']
  login: ['a[href*="accounts.google.com/ServiceLogin"]']
login_urls: ["//accounts.google.com/", /login]
placeholders: [Thinking, Just a sec, Generating your response, Generating your image, "I'm on it"]
limit_words: [reached your limit, reached your daily limit, limit resets, usage limit, too many requests]
quiet_ms: 1000
token_budget: 200000
capabilities: [follow_up, context, code, image]
models:
  flash-lite: {label: Flash-Lite, capabilities: [follow_up, context, code]}
  flash: {label: Flash, capabilities: [follow_up, context, code, image]}
  pro: {label: Pro, capabilities: [follow_up, context, code, image]}
  deepthink: {label: Deep Think, tool: true, capabilities: [follow_up, context, code]}
features:
  code: {instruction: "Give every file whole, in a code block of its own."}
  image: {label: Create image}
