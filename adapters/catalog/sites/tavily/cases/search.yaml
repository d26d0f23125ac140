version: 1
cases:
  - name: records
    args: [ferry, since=2026-03-01, until=2026-03-31]
    replies:
      - request: 'POST https://api.tavily.com/search {"query":"ferry","max_results":20,"start_date":"2026-03-01","end_date":"2026-03-31"}'
        body: '{"results": [{"title": "Ferry times", "url": "https://harbour.example/times", "content": "The first ferry leaves at 7:15.", "score": 0.8}]}'
    records:
      - {title: Ferry times, url: "https://harbour.example/times", snippet: "The first ferry leaves at 7:15."}
  - name: no results
    replies: {body: '{"results": []}'}
    code: silent_zero
  - name: rate limit
    replies: {status: 429, body: '{}'}
    code: rate_limited
  - name: the plan is used up
    replies: {status: 432, body: '{"detail": {"error": "This request exceeds your plan."}}'}
    code: rate_limited
  - name: drift
    replies: {body: '{"hits": [{"link": "https://harbour.example/times"}]}'}
    code: adapter_drift
