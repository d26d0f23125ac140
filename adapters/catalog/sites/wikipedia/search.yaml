version: 1
description: Search Wikipedia's encyclopedia articles, in any language.
docs: https://www.mediawiki.org/wiki/API:Search
note: 10,000 results a search.
example: [tidal power]
args:
  query: {required: true, help: "Words, and keywords such as intitle: or incategory:."}
  lang: {default: en, help: "The edition, such as de or ja."}
request:
  url: https://{lang}.wikipedia.org/w/api.php
  query: {action: query, list: search, srsearch: "{query}", srprop: snippet|timestamp, srlimit: "{size}", sroffset: "{cursor}", format: json, formatversion: 2}
paging: {size: 500, next: continue.sroffset}
list: query.search
total: query.searchinfo.totalhits
fields:
  title: title
  url: {template: "https://{lang}.wikipedia.org/wiki/{title:path}"}
  snippet: {at: snippet, as: html, max: 300}
  edited: {at: timestamp, as: date}
errors:
  - {status: 429, code: rate_limited, hint: "call again later; Wikimedia allows 20 times as many requests once the user sets BROWSER_GATEWAY_CONTACT"}
  - {at: error.code, is: ratelimited, code: rate_limited, message: error.info}
  - {at: error.code, is: badvalue, code: invalid_request, message: error.info}
  - {at: error.code, code: http_status, message: error.info}
