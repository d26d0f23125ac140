version: 1
description: The summary of a Wikipedia article, by its title.
docs: https://www.mediawiki.org/wiki/Extension:TextExtracts#API
example: [Tidal power]
args:
  title: {required: true, help: "The exact title, or one that redirects to it."}
  lang: {default: en, help: "The edition, such as de or ja."}
request:
  url: https://{lang}.wikipedia.org/w/api.php
  query: {action: query, titles: "{title}", prop: extracts|info|pageprops, exintro: 1, explaintext: 1, inprop: url, ppprop: wikibase_item, redirects: 1, format: json, formatversion: 2}
list: query.pages
skip: {at: missing, is: "true"}
fields:
  title: title
  url: fullurl
  summary: {at: extract, max: 3000}
  wikidata: pageprops.wikibase_item?
errors:
  - {status: 429, code: rate_limited, hint: "call again later; Wikimedia allows 20 times as many requests once the user sets BROWSER_GATEWAY_CONTACT"}
  - {at: error.code, is: ratelimited, code: rate_limited, message: error.info}
  - {at: error.code, is: badvalue, code: invalid_request, message: error.info}
  - {at: error.code, code: http_status, message: error.info}
  - {at: query.pages.0.invalid, code: invalid_request, message: query.pages.0.invalidreason}
  - {at: query.interwiki, missing: query.pages, code: invalid_request}
