version: 1
description: Web search on DuckDuckGo's page without scripts.
docs: https://html.duckduckgo.com/html/
note: A page for people, with no documented form. It may answer with a bot check.
example: [ferry timetable]
args:
  query: {required: true, help: Words to search for.}
  since: {help: "The first day, as 2026-03-01. It goes with until."}
  until: {help: The last day.}
read_only: true
request:
  method: POST
  url: https://html.duckduckgo.com/html/
  form: {q: "{query}", b: "", df: "{since}..{until}"}
  as_browser: true
reply: html
list: .result:not(.result--ad):has(a.result__a)
fields:
  title: {at: a.result__a, as: text}
  url: {at: a.result__a@href, as: url}
  snippet: {at: .result__snippet, as: text, max: 300, optional: true}
none: [{at: ".no-results, .result--no-result"}]
errors:
  - {at: "#challenge-form, [class*=anomaly-modal]", code: challenge}
  - {status: 202, code: rate_limited}
