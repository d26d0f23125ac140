version: 1
description: A Hacker News story or comment with its replies, as a document.
docs: https://hn.algolia.com/api
example: ["https://news.ycombinator.com/item?id=1"]
page: 'news\.ycombinator\.com/item\?id=(?P<id>\d+)'
requests:
  - url: https://hn.algolia.com/api/v1/items/{id}
layout: |
  {{with .At "0"}}# {{or (.Line "title") "Comment"}}

  Posted by {{.Title "author"}} on {{.Day "created_at"}}.{{with .Int "points"}} {{.}} points.{{end}} {{.Line "url"}}

  {{.HTML "text"}}
  {{template "replies" .}}{{end}}
  {{- define "replies"}}{{range .Each "children"}}
  ## {{.Line "author"}} to {{$.Line "author"}}, {{.Day "created_at"}}

  {{.HTML "text"}}
  {{template "replies" .}}{{end}}{{end}}
