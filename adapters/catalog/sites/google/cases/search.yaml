version: 1
cases:
  - name: records, without ads
    replies:
      - request: GET https://www.google.com/search?q=ferry+timetable&hl=en&udm=14
        body: |
          <div id="search"><div id="rso"><div class="MjjYud"><div data-text-ad="1"><a href="/aclk?sa=l"><h3>Cheap ferries</h3></a></div></div>
          <div class="MjjYud"><a href="https://harbour.example/times"><h3>Ferry times</h3><cite>harbour.example</cite></a>
          <div class="VwiC3b">The first <b>ferry</b> leaves at 7:15.</div></div></div></div>
    records:
      - {title: "Ferry times", url: "https://harbour.example/times", snippet: "The first ferry leaves at 7:15."}
  - name: no results
    replies:
      - body: |
          <div id="topstuff"><p>Your search - <em>ferry timetable</em> - did not match any documents.</p></div>
    code: silent_zero
  - name: a challenge
    replies:
      - status: 429
        body: |
          <form id="captcha-form"><div class="g-recaptcha"></div></form><p>Our systems have detected unusual traffic.</p>
    code: challenge
  - name: rate limit
    replies:
      - status: 429
        body: |
          Too Many Requests
    code: rate_limited
  - name: drift
    replies:
      - body: |
          <main><section class="hit"><a href="https://harbour.example/times">Ferry times</a><p>The first <b>ferry</b> leaves at 7:15.</p></section></main>
    code: adapter_drift
  - name: links that only a redirect explains, with dates and a language
    args: [ferry, since=2026-03-01, until=2026-03-31, language=de]
    replies:
      - request: GET https://www.google.com/search?q=ferry&hl=en&udm=14&lr=lang_de&tbs=cdr%3A1%2Ccd_min%3A3%2F1%2F2026%2Ccd_max%3A3%2F31%2F2026
        body: <div id="rso"><div class="MjjYud"><a href="/goto?url=CAESeg"><h3>Ferry times</h3></a></div></div>
      - {request: "GET https://www.google.com/goto?url=CAESeg", status: 302, headers: {Location: "https://harbour.example/times"}}
    records:
      - {title: "Ferry times", url: "https://harbour.example/times"}
  - name: such a link that leads nowhere is no result
    replies:
      - body: <div id="rso"><div class="MjjYud"><a href="/goto?url=CAESeg"><h3>Ferry times</h3></a></div></div>
      - {status: 302, headers: {Location: /sorry/index}}
    code: adapter_drift
