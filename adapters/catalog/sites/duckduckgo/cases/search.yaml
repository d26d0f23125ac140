version: 1
cases:
  - name: records, without ads
    replies:
      - request: POST https://html.duckduckgo.com/html/ q=ferry+timetable&b=
        body: |
          <div id="links"><div class="result results_links result--ad"><a class="result__a" href="https://duckduckgo.com/y.js?ad_domain=deals.example">Cheap ferries</a></div>
          <div class="result results_links web-result"><h2><a class="result__a" href="//duckduckgo.com/l/?uddg=https%3A%2F%2Fharbour.example%2Ftimes&rut=1f">Ferry times</a></h2>
          <a class="result__snippet">The first <b>ferry</b> leaves at 7:15.</a></div></div>
    records:
      - {title: "Ferry times", url: "https://harbour.example/times", snippet: "The first ferry leaves at 7:15."}
  - name: no results
    replies:
      - body: |
          <div id="links"><div class="result result--no-result"><div class="no-results">No results.</div></div></div>
    code: silent_zero
  - name: a challenge
    replies:
      - status: 202
        body: |
          <form id="challenge-form"><div class="anomaly-modal__title">Select all squares containing a duck</div></form>
    code: challenge
  - name: rate limit
    replies:
      - status: 202
        body: |
          <p>Please try again.</p>
    code: rate_limited
  - name: drift
    replies:
      - body: |
          <main><section class="hit"><a href="https://harbour.example/times">Ferry times</a><p>The first <b>ferry</b> leaves at 7:15.</p></section></main>
    code: adapter_drift
