version: 1
cases:
  - name: records
    args: [ferry, since=2026-03-01, until=2026-03-31]
    replies:
      - request: 'POST https://api.exa.ai/search {"query":"ferry","numResults":20,"startPublishedDate":"2026-03-01T00:00:00.000Z","endPublishedDate":"2026-03-31T23:59:59.999Z","contents":{"highlights":true}}'
        body: '{"results": [{"title": "Ferry times", "url": "https://harbour.example/times", "highlights": ["The first ferry leaves at 7:15."]}]}'
    records:
      - {title: Ferry times, url: "https://harbour.example/times", snippet: "The first ferry leaves at 7:15."}
  - name: no results
    replies: {body: '{"results": []}'}
    code: silent_zero
  - name: rate limit
    replies: {status: 429, body: '{}'}
    code: rate_limited
  - name: drift
    replies: {body: '{"hits": [{"link": "https://harbour.example/times"}]}'}
    code: adapter_drift
