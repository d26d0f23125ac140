version: 1
description: A Bluesky profile with its latest posts, as a document.
docs: https://docs.bsky.app/docs/api/app-bsky-actor-get-profile
example: ["https://bsky.app/profile/bsky.app"]
page: 'bsky\.app/profile/(?P<actor>[\w.:-]+)'
requests:
  - url: https://public.api.bsky.app/xrpc/app.bsky.actor.getProfile?actor={actor}
  - url: https://public.api.bsky.app/xrpc/app.bsky.feed.getAuthorFeed?actor={actor}&filter=posts_no_replies
layout: |
  {{with .At "0"}}# {{.Line "displayName"}} @{{.Title "handle"}}

  {{.Line "description"}}

  {{.Int "followersCount"}} followers, {{.Int "postsCount"}} posts.
  {{end}}{{range .Each "1.feed"}}
  ## {{.Line "post.author.handle"}}, {{.Day "post.record.createdAt"}}

  {{.Text "post.record.text"}}
  {{end}}{{if .Line "1.cursor"}}{{.Lacks "older posts"}}{{end}}
