version: 1
cases:
  - name: records
    args: [ferry, since=2026-03-01, until=2026-03-31]
    replies:
      - request: 'GET https://api.search.brave.com/res/v1/web/search?q=ferry&count=20&freshness=2026-03-01to2026-03-31'
        body: '{"type": "search", "web": {"results": [{"title": "Ferry times", "url": "https://harbour.example/times", "description": "The first <strong>ferry</strong> leaves at 7:15."}]}}'
    records:
      - {title: Ferry times, url: "https://harbour.example/times", snippet: "The first ferry leaves at 7:15."}
  - name: no results
    replies: {body: '{"type": "search", "query": {"original": "ferry"}}'}
    code: silent_zero
  - name: rate limit
    replies: {status: 429, body: '{}'}
    code: rate_limited
  - name: a wrong key
    replies: {status: 422, body: '{"error": {"code": "SUBSCRIPTION_TOKEN_INVALID", "detail": "Invalid."}}'}
    code: login_required
  - name: drift
    replies: {body: '{"hits": [{"link": "https://harbour.example/times"}]}'}
    code: adapter_drift
