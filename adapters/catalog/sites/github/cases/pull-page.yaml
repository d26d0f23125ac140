version: 1
cases:
  - name: the document
    args: ["https://github.com/o/r/pull/8"]
    replies:
      - request: GET https://api.github.com/repos/o/r/pulls/8
        body: |
          {"user": {"login": "ann"}, "created_at": "2024-03-01T10:00:00Z", "body": null, "title": "Fix the crash", "number": 8, "state": "closed", "merged_at": "2024-03-01T10:00:00Z", "head": {"label": "ann:fix"}, "base": {"label": "o:main"}}
      - request: GET https://api.github.com/repos/o/r/issues/8/comments?per_page=100
        body: |
          []
      - request: GET https://api.github.com/repos/o/r/pulls/8/reviews?per_page=100
        body: |
          [{"user": {"login": "bob"}, "created_at": "2024-03-01T10:00:00Z", "body": "Good.", "state": "APPROVED", "submitted_at": "2024-03-01T10:00:00Z"}]
      - request: GET https://api.github.com/repos/o/r/pulls/8/comments?per_page=100
        body: |
          [{"user": {"login": "bob"}, "created_at": "2024-03-01T10:00:00Z", "body": "Rename this.", "path": "a.go"}]
    document: |
      # Fix the crash

      Pull request 8, merged on 2024-03-01, from ann:fix into o:main. Opened by ann on 2024-03-01.

      ## Review by bob, 2024-03-01: APPROVED

      Good.

      ## bob on a.go, 2024-03-01

      Rename this.
