version: 1
cases:
  - name: the document
    args: ["https://lobste.rs/s/ab1/why"]
    replies:
      - request: GET https://lobste.rs/s/ab1.json
        body: |
          {"title": "Why", "submitter_user": "ann", "created_at": "2024-03-01T10:00:00Z", "score": 3, "url": "https://example.com/", "description": "", "comments": [{"commenting_user": "bob", "created_at": "2024-03-01T10:00:00Z", "depth": 0, "comment": "<p>Because.</p>"}]}
    document: |
      # Why

      Posted by ann on 2024-03-01. 3 points. https://example.com/

      ## bob, 2024-03-01

      Because.
