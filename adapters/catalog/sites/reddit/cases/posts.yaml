version: 1
cases:
  - name: records
    replies:
      - request: GET https://www.reddit.com/r/golang/hot/
        body: |
          <shreddit-post post-title="Which router?" permalink="/r/example/comments/1b/which_router/" created-timestamp="2026-03-04T10:00:00.000000+0000" score="6" comment-count="2"><div slot="text-body">Mine is slow.</div></shreddit-post>
    records:
      - {title: "Which router?", url: "https://www.reddit.com/r/example/comments/1b/which_router/", date: 2026-03-04, text: Mine is slow., score: 6, comments: 2}
  - name: no results
    replies: {body: "<main><p>This community doesn't have any posts yet</p></main>"}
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
