version: 1
cases:
  - name: the document
    args: ["https://github.com/o/r/issues/7?utm_source=x"]
    replies:
      - request: GET https://api.github.com/repos/o/r/issues/7
        body: |
          {"user": {"login": "ann"}, "created_at": "2024-03-01T10:00:00Z", "body": "It fails:\r\n```go\r\n\tpanic(1)\r\n```", "title": "Crash on start", "number": 7, "state": "open", "labels": [{"name": "bug"}], "comments": 120}
      - request: GET https://api.github.com/repos/o/r/issues/7/comments?per_page=100
        body: |
          [{"user": {"login": "bob"}, "created_at": "2024-03-01T10:00:00Z", "body": "Fixed in 1.2."}]
    warning: it lacks the comments after the first 100
    document: |
      # Crash on start

      Issue 7, open. Opened by ann on 2024-03-01. Labels: bug.

      It fails:
      ```go
      	panic(1)
      ```

      ## bob, 2024-03-01

      Fixed in 1.2.
