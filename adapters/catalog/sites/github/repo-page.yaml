version: 1
description: A GitHub repository with its README, as a document.
docs: https://docs.github.com/en/rest/repos
example: ["https://github.com/golang/go"]
page: 'github\.com/(?P<repo>[\w.-]+/[\w.-]+)'
requests:
  - url: https://api.github.com/repos/{repo:path}
    headers: {Authorization: "Bearer {{secret:GITHUB_TOKEN?}}"}
  - url: https://api.github.com/repos/{repo:path}/readme
    headers: {Authorization: "Bearer {{secret:GITHUB_TOKEN?}}"}
  - url: https://api.github.com/repos/{repo:path}/contents
    headers: {Authorization: "Bearer {{secret:GITHUB_TOKEN?}}"}
layout: |
  {{with .At "0"}}# {{.Title "full_name"}}

  {{.Line "description"}}

  {{.Int "stargazers_count"}} stars, {{.Int "forks_count"}} forks. Last push: {{.Day "pushed_at"}}.{{with .Line "license.name"}} License: {{.}}.{{end}}{{if eq (.Line "archived") "true"}} Archived.{{end}}
  {{end}}
  Files: {{.Line "2.#.name"}}

  {{.Base64 "1.content"}}
