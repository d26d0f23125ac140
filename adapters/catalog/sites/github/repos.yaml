version: 1
description: Search GitHub repositories.
docs: https://docs.github.com/en/rest/search/search#search-repositories
note: 10 searches a minute without the secret GITHUB_TOKEN, and 1,000 results a search.
example: [mcp server language:go]
args:
  query: {required: true, help: "Words, and qualifiers such as language:go or stars:>100."}
  sort: {enum: [stars, forks, updated], help: By best match if left out.}
request:
  url: https://api.github.com/search/repositories
  query: {q: "{query}", sort: "{sort}", per_page: "{size}", page: "{page}"}
  headers: {Accept: application/vnd.github+json, X-GitHub-Api-Version: 2022-11-28, Authorization: "Bearer {{secret:GITHUB_TOKEN?}}"}
paging: {size: 100}
list: items
total: total_count
fields:
  name: full_name
  url: html_url
  description: {at: description, max: 300}
  stars: stargazers_count
  language: language?
  license: license.spdx_id?
  pushed: {at: pushed_at, as: date}
errors:
  - {status: 403, at: message, contains: rate limit, code: rate_limited, message: message}
  - {status: 422, code: invalid_request, message: errors.0.message}
  - {at: '[incomplete_results,items.#]', is: '[true,0]', code: http_status}
