version: 1
cases:
  - name: records
    replies:
      - request: GET https://web.archive.org/cdx/search/cdx?url=example.com&from=2024&collapse=timestamp%3A6&fl=timestamp%2Coriginal%2Cstatuscode&limit=20&output=json
        body: |
          [["timestamp", "original", "statuscode"],
           ["20240101000512", "http://example.com/", "200"],
           ["20240201120000", "https://example.com/?a=1", "-"]]
    records:
      - {date: 2024-01-01, url: "https://web.archive.org/web/20240101000512/http://example.com/", status: 200}
      - {date: 2024-02-01, url: "https://web.archive.org/web/20240201120000/https://example.com/?a=1", status: "-"}
  - name: no results
    replies: {body: '[]'}
    code: silent_zero
  - name: rate limit
    replies: {status: 429}
    code: rate_limited
  - name: drift
    replies: {body: '[{"timestamp": "20240101000512"}]'}
    code: adapter_drift
  - name: a site that is withheld
    replies: {status: 403, body: "AdministrativeAccessControlException: Blocked Site Error"}
    code: http_status
