version: 1
description: Web search through your own SearXNG or searx.
docs: https://docs.searxng.org/dev/search_api.html
note: Needs SEARXNG_URL, and json among the instance's search.formats.
example: [ferry timetable]
args:
  query: {required: true, help: Words to search for.}
  period: {enum: [day, month, year], help: Only the last one.}
  language: {help: "A code, as de."}
request:
  service: SEARXNG_URL
  url: /search
  query: {q: "{query}", format: json, time_range: "{period}", language: "{language}"}
list: results
skip: [{missing: url}]
fields:
  title: {at: title, as: text}
  url: url
  snippet: {at: content, as: text, max: 300, optional: true}
errors:
  # With no result and a failed engine, nobody knows whether there are any.
  - {missing: results.0, at: unresponsive_engines.0, code: http_status, message: unresponsive_engines}
