version: 1
cases:
  - name: the document
    args: ["https://unix.stackexchange.com/questions/9/how"]
    replies:
      - request: GET https://api.stackexchange.com/2.3/questions/9?site=unix.stackexchange.com&filter=withbody
        body: |
          {"items": [{"title": "What&#39;s ls?", "owner": {"display_name": "Ann"}, "creation_date": 1709287200, "score": 3, "tags": ["ls", "shell"], "body": "<p>Tell me.</p>"}]}
      - request: GET https://api.stackexchange.com/2.3/questions/9/answers?site=unix.stackexchange.com&filter=withbody&sort=votes&pagesize=100
        body: |
          {"has_more": false, "items": [{"is_accepted": true, "owner": {"display_name": "Bob"}, "creation_date": 1709287200, "score": 8, "body": "<pre><code>ls -l\n  | wc</code></pre>"}]}
    warning: it lacks the comments
    document: |
      # What's ls?

      Asked by Ann on 2024-03-01. Score 3. Tags: ls, shell.

      Tell me.

      ## Accepted answer by Bob, 2024-03-01, score 8

      ```
      ls -l
        | wc
      ```
