version: 1
description: "A GitHub repository's releases: latest versions and their changelog."
docs: https://docs.github.com/en/rest/releases/releases#list-releases
note: 60 requests an hour without the secret GITHUB_TOKEN. A tag with no release is not listed.
example: [cli/cli]
args:
  repo: {required: true, help: "OWNER/NAME."}
request:
  url: https://api.github.com/repos/{repo:path}/releases
  query: {per_page: "{size}", page: "{page}"}
  headers: {Accept: application/vnd.github+json, X-GitHub-Api-Version: 2022-11-28, Authorization: "Bearer {{secret:GITHUB_TOKEN?}}"}
paging: {size: 100}
list: "@this"
fields:
  tag: tag_name
  url: html_url
  published: {at: published_at, as: date}
  prerelease: prerelease
  notes: {at: body, max: 600, optional: true}
errors:
  - {status: 403, at: message, contains: rate limit, code: rate_limited, message: message}
  - {status: 404, code: invalid_request, message: message}
