version: 1
cases:
  - name: records, without ads
    replies:
      - request: GET https://search.brave.com/search?q=ferry+timetable&source=web
        body: |
          <div id="results"><div class="snippet" data-type="ad"><a href="/a/redirect?click_url=x"><div class="title">Cheap ferries</div></a></div>
          <div class="snippet" data-type="web"><a href="https://harbour.example/times"><cite>harbour.example</cite><div class="title search-snippet-title">Ferry times</div></a>
          <div class="generic-snippet"><div class="content">The first <b>ferry</b> leaves at 7:15.</div></div></div></div>
    records:
      - {title: "Ferry times", url: "https://harbour.example/times", snippet: "The first ferry leaves at 7:15."}
  - name: no results
    replies:
      - body: |
          <div id="results"><p>Not many great matches came back for your search</p></div>
    code: silent_zero
  - name: a challenge
    replies:
      - body: |
          <title>Captcha - Brave Search</title><p>Drag the slider to go on.</p>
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
  - name: a check under the usual title
    replies: {status: 429, body: "<title>Brave Search</title><p>Your request has been flagged as being suspicious.</p>"}
    code: challenge
