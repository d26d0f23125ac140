version: 1
description: One GitHub repository's stars, license, topics and last activity.
docs: https://docs.github.com/en/rest/repos/repos#get-a-repository
note: 60 requests an hour without the secret GITHUB_TOKEN. A private repository looks like none.
example: [golang/go]
args:
  repo: {required: true, help: "OWNER/NAME."}
request:
  url: https://api.github.com/repos/{repo:path}
  headers: {Accept: application/vnd.github+json, X-GitHub-Api-Version: 2022-11-28, Authorization: "Bearer {{secret:GITHUB_TOKEN?}}"}
record: "@this"
fields:
  name: full_name
  url: html_url
  description: {at: description, max: 300}
  homepage: homepage?
  stars: stargazers_count
  forks: forks_count
  open_issues_and_pulls: open_issues_count
  language: language?
  license: license.spdx_id?
  topics: {at: topics, max: 10, optional: true}
  branch: default_branch
  archived: archived
  pushed: {at: pushed_at, as: date}
none: {status: 404}
errors:
  - {status: 403, at: message, contains: rate limit, code: rate_limited, message: message}
