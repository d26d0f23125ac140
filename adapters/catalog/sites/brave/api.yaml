version: 1
description: Web search through Brave's Search API.
docs: https://api-dashboard.search.brave.com/app/documentation/web-search/get-started
note: Needs the secret BRAVE_API_KEY, for api.search.brave.com.
example: [ferry timetable]
args:
  query: {required: true, help: Words to search for.}
  since: {help: "The first day, as 2026-03-01. It goes with until."}
  until: {help: The last day.}
  language: {help: "A code, as de."}
request:
  url: https://api.search.brave.com/res/v1/web/search
  query: {q: "{query}", count: "{size}", freshness: "{since}to{until}", search_lang: "{language}"}
  headers: {X-Subscription-Token: "{{secret:BRAVE_API_KEY}}"}
paging: {size: 20}
list: web.results
fields:
  title: {at: title, as: html}
  url: url
  snippet: {at: description, as: html, max: 300, optional: true}
none: {at: type, is: search, missing: web}
errors:
  - {at: error.code, is: SUBSCRIPTION_TOKEN_INVALID, code: login_required, message: error.detail}
  - {status: 422, code: invalid_request, message: error.detail}
