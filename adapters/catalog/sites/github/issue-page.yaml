version: 1
description: A GitHub issue with its comments, as a document.
docs: https://docs.github.com/en/rest/issues
example: ["https://github.com/golang/go/issues/9"]
page: 'github\.com/(?P<repo>[\w.-]+/[\w.-]+)/issues/(?P<number>\d+)'
requests:
  - url: https://api.github.com/repos/{repo:path}/issues/{number}
    headers: {Authorization: "Bearer {{secret:GITHUB_TOKEN?}}"}
  - url: https://api.github.com/repos/{repo:path}/issues/{number}/comments?per_page=100
    headers: {Authorization: "Bearer {{secret:GITHUB_TOKEN?}}"}
layout: |
  {{with .At "0"}}# {{.Title "title"}}

  Issue {{.Line "number"}}, {{.Line "state"}}. Opened by {{.Line "user.login"}} on {{.Day "created_at"}}.{{with .Line "labels.#.name"}} Labels: {{.}}.{{end}}

  {{.Text "body"}}
  {{end}}{{range .Each "1"}}
  ## {{.Line "user.login"}}, {{.Day "created_at"}}

  {{.Text "body"}}
  {{end}}{{if gt (.Int "0.comments") (.Int "1.#")}}{{.Lacks "the comments after the first 100"}}{{end}}
