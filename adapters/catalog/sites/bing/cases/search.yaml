version: 1
cases:
  - name: records, without ads
    replies:
      - request: GET https://www.bing.com/search?q=ferry+timetable
        body: |
          <ol id="b_results"><li class="b_ad"><ul><li class="b_algo"><h2><a href="https://www.bing.com/aclick?ld=e8">Cheap ferries</a></h2></li></ul></li>
          <li class="b_algo"><h2><a href="https://www.bing.com/ck/a?p=9c&u=a1aHR0cHM6Ly9oYXJib3VyLmV4YW1wbGUvdGltZXM">Ferry times</a></h2>
          <div class="b_caption"><p>The first <b>ferry</b> leaves at 7:15.</p></div></li></ol>
    records:
      - {title: "Ferry times", url: "https://harbour.example/times", snippet: "The first ferry leaves at 7:15."}
  - name: no results
    replies:
      - body: |
          <ol id="b_results"><li class="b_no"><h1>There are no results for ferry timetable</h1></li></ol>
    code: silent_zero
  - name: a challenge
    replies:
      - body: |
          <div class="captcha"><p>One last step</p><div id="turnstile-widget"></div></div>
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
