version: 1
description: Web search on Brave's result page.
docs: https://search.brave.com/help
note: A page for people, with no documented form. It may answer with a bot check.
example: [ferry timetable]
args:
  query: {required: true, help: Words to search for.}
  since: {help: "The first day, as 2026-03-01. It goes with until."}
  until: {help: The last day.}
request:
  url: https://search.brave.com/search
  query: {q: "{query}", source: web, tf: "{since}to{until}"}
  as_browser: true
reply: html
list: .snippet[data-type=web]
fields:
  title: {at: ".search-snippet-title, .title", as: text}
  url: {at: "a[href]@href", as: url}
  snippet: {at: ".generic-snippet .content, .snippet-description", as: text, max: 300, optional: true}
none:
  - {at: ".no-results, #no-results"}
  - {missing: "#results a[href^=http]", contains: Not many great matches came back}
errors:
  - {missing: .snippet, at: title, contains: captcha, code: challenge}
  - {missing: .snippet, contains: drag the slider, code: challenge}
  - {missing: .snippet, contains: flagged as being suspicious, code: challenge}
  - {missing: .snippet, contains: flagged as suspicious, code: challenge}
