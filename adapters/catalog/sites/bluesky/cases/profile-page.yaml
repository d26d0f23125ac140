version: 1
cases:
  - name: the document
    args: ["https://bsky.app/profile/ann.example"]
    replies:
      - request: GET https://public.api.bsky.app/xrpc/app.bsky.actor.getProfile?actor=ann.example
        body: |
          {"handle": "ann.example", "displayName": "Ann", "description": "Writes.", "followersCount": 2, "postsCount": 1}
      - request: GET https://public.api.bsky.app/xrpc/app.bsky.feed.getAuthorFeed?actor=ann.example&filter=posts_no_replies
        body: |
          {"feed": [{"post": {"uri": "at://x", "author": {"handle": "ann.example"}, "record": {"text": "Hello.", "createdAt": "2024-03-01T10:00:00Z"}}}]}
    document: |
      # Ann @ann.example

      Writes.

      2 followers, 1 posts.

      ## ann.example, 2024-03-01

      Hello.
