version: 1
description: "Search GitHub issues or pull requests: bugs, errors and workarounds."
docs: https://docs.github.com/en/rest/search/search#search-issues-and-pull-requests
note: 10 searches a minute without the secret GITHUB_TOKEN, and 1,000 results a search.
example: ["timeout repo:golang/go"]
args:
  query: {required: true, help: "Words, and qualifiers such as repo:OWNER/NAME, is:open or label:bug."}
  kind: {enum: [issue, pull-request], default: issue}
  sort: {enum: [comments, reactions, created, updated], help: By best match if left out.}
request:
  url: https://api.github.com/search/issues
  query: {q: "{query} is:{kind}", sort: "{sort}", per_page: "{size}", page: "{page}"}
  headers: {Accept: application/vnd.github+json, X-GitHub-Api-Version: 2022-11-28, Authorization: "Bearer {{secret:GITHUB_TOKEN?}}"}
paging: {size: 100}
list: items
total: total_count
fields:
  title: title
  url: html_url
  state: state
  reason: state_reason?
  merged: {at: pull_request.merged_at, as: date, optional: true}
  labels: {at: labels.#.name, max: 5, optional: true}
  comments: comments
  updated: {at: updated_at, as: date}
  text: {at: body, as: text, max: 300, optional: true, replace: {match: "(?s)<!--.*?-->"}}
errors:
  - {status: 403, at: message, contains: rate limit, code: rate_limited, message: message}
  - {status: 422, at: errors.0.message, code: invalid_request, message: errors.0.message}
  - {status: 422, code: invalid_request, message: message}
  - {at: '[incomplete_results,items.#]', is: '[true,0]', code: http_status}
