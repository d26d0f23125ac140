version: 1
description: A GitHub pull request with its comments and reviews, as a document.
docs: https://docs.github.com/en/rest/pulls
example: ["https://github.com/golang/go/pull/21222"]
page: 'github\.com/(?P<repo>[\w.-]+/[\w.-]+)/pull/(?P<number>\d+)'
requests:
  - url: https://api.github.com/repos/{repo:path}/pulls/{number}
    headers: {Authorization: "Bearer {{secret:GITHUB_TOKEN?}}"}
  - url: https://api.github.com/repos/{repo:path}/issues/{number}/comments?per_page=100
    headers: {Authorization: "Bearer {{secret:GITHUB_TOKEN?}}"}
  - url: https://api.github.com/repos/{repo:path}/pulls/{number}/reviews?per_page=100
    headers: {Authorization: "Bearer {{secret:GITHUB_TOKEN?}}"}
  - url: https://api.github.com/repos/{repo:path}/pulls/{number}/comments?per_page=100
    headers: {Authorization: "Bearer {{secret:GITHUB_TOKEN?}}"}
layout: |
  {{with .At "0"}}# {{.Title "title"}}

  Pull request {{.Line "number"}}, {{with .Day "merged_at"}}merged on {{.}}{{else}}{{.Line "state"}}{{end}}, from {{.Line "head.label"}} into {{.Line "base.label"}}. Opened by {{.Line "user.login"}} on {{.Day "created_at"}}.

  {{.Text "body"}}
  {{end}}{{range .Each "1"}}
  ## {{.Line "user.login"}}, {{.Day "created_at"}}

  {{.Text "body"}}
  {{end}}{{range .Each "2"}}
  ## Review by {{.Line "user.login"}}, {{.Day "submitted_at"}}: {{.Line "state"}}

  {{.Text "body"}}
  {{end}}{{range .Each "3"}}
  ## {{.Line "user.login"}} on {{.Line "path"}}, {{.Day "created_at"}}

  {{.Text "body"}}
  {{end}}{{if or (ge (.Int "1.#") 100) (ge (.Int "2.#") 100) (ge (.Int "3.#") 100)}}{{.Lacks "any comments and reviews after the first 100"}}{{end}}
