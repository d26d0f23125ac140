version: 1
description: Find a Wikidata entity or property and its ID, by name.
docs: https://www.wikidata.org/w/api.php?action=help&modules=wbsearchentities
example: [lighthouse]
args:
  query: {required: true, help: The start of a label or alias.}
  lang: {default: en}
  type: {enum: [item, property], default: item}
request:
  url: https://www.wikidata.org/w/api.php
  query: {action: wbsearchentities, search: "{query}", type: "{type}", language: "{lang}", uselang: "{lang}", limit: "{size}", continue: "{cursor}", format: json}
paging: {size: 50, next: search-continue}
list: search
fields:
  id: id
  label: label?
  description: {at: description, max: 300, optional: true}
  url: {at: url, as: url}
errors:
  - {status: 429, code: rate_limited, hint: "call again later; Wikimedia allows 20 times as many requests once the user sets BROWSER_GATEWAY_CONTACT"}
  - {at: error.code, is: ratelimited, code: rate_limited, message: error.info}
  - {at: error.code, is: badvalue, code: invalid_request, message: error.info}
  - {at: error.code, code: http_status, message: error.info}
