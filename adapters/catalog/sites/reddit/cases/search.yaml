version: 1
cases:
  - name: records
    replies:
      - request: GET https://www.reddit.com/search/?q=golang+router&type=posts
        body: |
          <div data-testid="search-post-unit"><h2><a data-testid="post-title" href="/r/example/comments/1b/which_router/">Which router?</a></h2><faceplate-timeago ts="2026-03-04T10:00:00Z"></faceplate-timeago></div>
    records:
      - {title: "Which router?", url: "https://www.reddit.com/r/example/comments/1b/which_router/", date: 2026-03-04}
  - name: no results
    replies: {body: "<main><p>We couldn't find any results</p></main>"}
    code: silent_zero
  - name: rate limit
    replies: {status: 429, body: 'Too Many Requests'}
    code: rate_limited
  - name: a block is not no results
    replies: {status: 403, body: '<title>Blocked</title><p>Your request has been blocked due to a network policy.</p>'}
    code: challenge
  - name: drift
    replies: {body: '{"kind": "Listing"}'}
    code: adapter_drift
