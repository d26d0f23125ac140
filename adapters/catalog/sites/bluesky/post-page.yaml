version: 1
description: A Bluesky post with its replies, as a document.
docs: https://docs.bsky.app/docs/api/app-bsky-feed-get-post-thread
page: 'bsky\.app/profile/(?P<actor>[\w.:-]+)/post/(?P<id>\w+)'
requests:
  - url: https://public.api.bsky.app/xrpc/app.bsky.feed.getPostThread?uri=at://{actor}/app.bsky.feed.post/{id}
layout: |
  {{with .At "0.thread"}}# Post by {{.Title "post.author.handle"}}, {{.Day "post.record.createdAt"}}
  {{if .Line "parent.post.uri"}}{{.Lacks "the posts that it answers"}}{{end}}{{template "post" .}}{{end}}
  {{- define "post"}}
  {{.Text "post.record.text"}} {{.Line "post.embed.external.uri"}}
  {{if .Line "post.embed"}}{{.Lacks "embedded media and quoted posts"}}{{end}}
  {{- if .Int "replies.#"}}{{range .Each "replies"}}{{if .Line "post.uri"}}
  ## {{.Line "post.author.handle"}} to {{$.Line "post.author.handle"}}, {{.Day "post.record.createdAt"}}
  {{template "post" .}}{{end}}{{end}}{{else if .Int "post.replyCount"}}{{.Lacks "some replies"}}{{end}}{{end}}
