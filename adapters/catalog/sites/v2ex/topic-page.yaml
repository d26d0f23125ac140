version: 1
description: A V2EX topic with its replies, as a document.
docs: https://www.v2ex.com/help/api
example: ["https://www.v2ex.com/t/1000"]
page: 'v2ex\.com/t/(?P<id>\d+)'
requests:
  - url: https://www.v2ex.com/api/topics/show.json?id={id}
  - url: https://www.v2ex.com/api/replies/show.json?topic_id={id}
layout: |
  {{with .At "0.0"}}# {{.Title "title"}}

  Posted by {{.Line "member.username"}} on {{.Day "created"}}.

  {{.HTML "content_rendered"}}
  {{end}}{{range .Each "1"}}
  ## {{.Line "member.username"}}, {{.Day "created"}}

  {{.HTML "content_rendered"}}
  {{end}}{{if gt (.Int "0.0.replies") (.Int "1.#")}}{{.Lacks "some replies"}}{{end}}
