version: 1
description: A Mastodon post with its thread, as a document.
docs: https://docs.joinmastodon.org/methods/statuses/
page: '(?P<server>[\w.-]+)/@[\w.@-]+/(?P<id>\d{17,19})'
requests:
  - url: https://{server}/api/v1/statuses/{id}
  - url: https://{server}/api/v1/statuses/{id}/context
layout: |
  # Post by {{.Title "0.account.acct"}}, {{.Day "0.created_at"}}
  {{template "post" .At "0"}}{{range .Each "1.ancestors"}}
  ## Earlier: {{.Line "account.acct"}}, {{.Day "created_at"}}
  {{template "post" .}}{{end}}{{range .Each "1.descendants"}}
  ## {{.Line "account.acct"}}, {{.Day "created_at"}}
  {{template "post" .}}{{end}}
  {{- define "post"}}
  {{with .Line "spoiler_text"}}{{.}}: {{end}}{{.HTML "content"}} {{.Line "media_attachments.#.url"}}
  {{end}}
