version: 1
description: An article on DEV, as a document.
docs: https://developers.forem.com/api
page: 'dev\.to/(?P<article>[\w-]{2,}/[\w-]+)'
requests:
  - url: https://dev.to/api/articles/{article:path}
layout: |
  {{with .At "0"}}# {{.Title "title"}}

  By {{.Line "user.name"}}, {{.Day "published_at"}}.

  {{.HTML "body_html"}}
  {{if .Int "comments_count"}}{{.Lacks "the comments"}}{{end}}{{end}}
