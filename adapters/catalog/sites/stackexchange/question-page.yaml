version: 1
description: A Stack Exchange question with its answers, as a document.
docs: https://api.stackexchange.com/docs
example: ["https://stackoverflow.com/questions/11227809"]
page: '(?P<site>(?:[a-z]+\.)*(?:stackoverflow\.com|stackexchange\.com|superuser\.com|serverfault\.com|askubuntu\.com|mathoverflow\.net))/questions/(?P<id>\d+)(?:/[^/?]+)?'
requests:
  - url: https://api.stackexchange.com/2.3/questions/{id}?site={site}&filter=withbody
  - url: https://api.stackexchange.com/2.3/questions/{id}/answers?site={site}&filter=withbody&sort=votes&pagesize=100
layout: |
  {{with .At "0.items.0"}}# {{.Title "title"}}

  Asked by {{.Line "owner.display_name"}} on {{.Day "creation_date"}}. Score {{.Int "score"}}. Tags: {{.Line "tags"}}.{{with .Line "closed_reason"}} Closed: {{.}}.{{end}}

  {{.HTML "body"}}
  {{end}}{{range .Each "1.items"}}
  ## {{if eq (.Line "is_accepted") "true"}}Accepted answer{{else}}Answer{{end}} by {{.Line "owner.display_name"}}, {{.Day "creation_date"}}, score {{.Int "score"}}

  {{.HTML "body"}}
  {{end}}{{.Lacks "the comments"}}{{if eq (.Line "1.has_more") "true"}}{{.Lacks "the answers after the first 100"}}{{end}}
