version: 1
description: Search Reddit posts and discussions.
docs: https://www.reddit.com/search/
note: A page for people, since Reddit's JSON and feeds need an account. It needs Chromium, and gives the posts that the page shows at first.
example: [golang router]
args:
  query: {required: true, help: "Words, and qualifiers such as subreddit:golang."}
  sort: {enum: [relevance, hot, top, new, comments]}
  period: {enum: [hour, day, week, month, year, all]}
request:
  url: https://www.reddit.com/search/
  query: {q: "{query}", type: posts, sort: "{sort}", t: "{period}"}
  as_browser: true
reply: html
list: "[data-testid=search-post-unit], [data-testid=search-post-with-content-preview]"
fields:
  title: {at: "a[data-testid=post-title], a[data-testid=post-title-text]", as: text}
  url: {at: "a[href*='/comments/']@href", as: url}
  date: {at: faceplate-timeago@ts, as: date, optional: true}
  text: {at: "a[href*='/comments/'][class*=line-clamp]:not([data-testid])", as: text, max: 400, optional: true}
none: {missing: "a[data-testid=post-title]", contains: find any results}
errors:
  - {status: 403, contains: blocked, code: challenge, hint: "Reddit refuses this address or client; the user can run `browser-gateway login reddit.com`, and browser_fetch then reads the page with that profile"}
