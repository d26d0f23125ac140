version: 1
description: A Lobsters story with its comments, as a document.
docs: https://lobste.rs/about
page: 'lobste\.rs/s/(?P<id>\w+)(?:/[^/?.]+)?'
requests:
  - url: https://lobste.rs/s/{id}.json
layout: |
  {{with .At "0"}}# {{.Title "title"}}

  Posted by {{.Line "submitter_user"}} on {{.Day "created_at"}}. {{.Int "score"}} points. {{.Line "url"}}

  {{.HTML "description"}}
  {{range .Each "comments"}}
  ## {{.Line "commenting_user"}}, {{.Day "created_at"}}{{with .Int "depth"}}, reply at depth {{.}}{{end}}

  {{.HTML "comment"}}
  {{end}}{{end}}
