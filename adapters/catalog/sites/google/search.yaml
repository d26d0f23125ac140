version: 1
description: Web search on Google's result page.
docs: https://www.google.com/
note: A page for people, with no documented form. It needs Chromium, and often answers with a bot check.
example: [ferry timetable]
args:
  query: {required: true, help: Words to search for.}
  since: {help: "The first day, as 2026-03-01. It goes with until."}
  until: {help: The last day.}
  language: {help: "A code, as de."}
request:
  url: https://www.google.com/search
  query: {q: "{query}", hl: en, udm: "14", lr: "lang_{language}", tbs: "cdr:1,cd_min:{since:mdy},cd_max:{until:mdy}"} # udm: web results alone
  as_browser: true
reply: html
list: "#rso .MjjYud:has(a h3):not(:has([data-text-ad]))"
fields:
  title: {at: a h3, as: text}
  url: {at: "a:has(h3)@href", as: url}
  snippet: {at: .VwiC3b, as: text, max: 300, optional: true}
none: [{missing: "#rso a h3", contains: did not match any documents}]
errors:
  - {at: "#captcha-form", code: challenge}
  - {missing: "#search", at: "form[action*='consent.google']", code: challenge}
