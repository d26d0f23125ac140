version: 1
cases:
  - name: the document
    args: ["https://dev.to/ann/a-post-1"]
    replies:
      - request: GET https://dev.to/api/articles/ann/a-post-1
        body: |
          {"title": "A post", "user": {"name": "Ann"}, "published_at": "2024-03-01T10:00:00Z", "body_html": "<h2>One</h2><p>Text.</p>", "comments_count": 0}
    document: |
      # A post

      By Ann, 2024-03-01.

      ## One

      Text.
