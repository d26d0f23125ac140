version: 1
description: Web search through a SearXNG whose JSON format is switched off.
docs: https://docs.searxng.org/dev/search_api.html
note: Needs SEARXNG_URL. The instance's limiter may refuse it.
example: [ferry timetable]
args:
  query: {required: true, help: Words to search for.}
  period: {enum: [day, month, year], help: Only the last one.}
  language: {help: "A code, as de."}
request:
  service: SEARXNG_URL
  url: /search
  query: {q: "{query}", theme: simple, time_range: "{period}", language: "{language}"}
  headers: {Accept-Language: en}
reply: html
list: "#urls .result"
fields:
  title: {at: h3, as: text}
  url: {at: h3 a@href, as: url}
  snippet: {at: p.content, as: text, max: 300, optional: true}
none:
  - {at: "#urls .dialog-error-block"}
  - {at: "#urls .dialog-error", contains: find any results}
errors:
  - {missing: "#urls .result", at: "#engines_msg .response-error", code: http_status, message: "#engines_msg"}
  - {missing: "#urls .result", at: .dialog-error, contains: cannot retrieve results, code: http_status, message: .dialog-error}
