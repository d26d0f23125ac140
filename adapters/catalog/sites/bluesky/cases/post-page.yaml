version: 1
cases:
  - name: the document
    args: ["https://bsky.app/profile/ann.example/post/3k"]
    replies:
      - request: GET https://public.api.bsky.app/xrpc/app.bsky.feed.getPostThread?uri=at://ann.example/app.bsky.feed.post/3k
        body: |
          {"thread": {"post": {"uri": "at://x", "author": {"handle": "ann.example"}, "record": {"text": "Hello.", "createdAt": "2024-03-01T10:00:00Z"}}, "replies": [{"post": {"uri": "at://x", "author": {"handle": "bob.example"}, "record": {"text": "Hi.", "createdAt": "2024-03-01T10:00:00Z"}, "replyCount": 1}}, {"blocked": true}]}}
    warning: it lacks some replies
    document: |
      # Post by ann.example, 2024-03-01

      Hello. 

      ## bob.example to ann.example, 2024-03-01

      Hi. 
