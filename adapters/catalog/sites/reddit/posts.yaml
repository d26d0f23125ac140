version: 1
description: A subreddit's hot, new or top posts on Reddit.
docs: https://www.reddit.com/
note: A page for people, since Reddit's JSON and feeds need an account. It needs Chromium, and gives the posts that the page shows at first.
example: [golang]
args:
  subreddit: {required: true, help: "Its name, without r/."}
  sort: {enum: [hot, new, top, rising], default: hot}
  period: {enum: [hour, day, week, month, year, all], help: For top.}
request:
  url: https://www.reddit.com/r/{subreddit}/{sort}/
  query: {t: "{period}"}
  as_browser: true
reply: html
list: shreddit-post:not([is-promoted])
fields:
  title: "@post-title"
  url: {at: "@permalink", as: url}
  date: {at: "@created-timestamp", as: date}
  text: {at: "[slot=text-body]", as: text, max: 400, optional: true}
  score: {at: "@score", as: number, optional: true}
  comments: {at: "@comment-count", as: number, optional: true}
none: {missing: shreddit-post, contains: have any posts yet}
errors:
  - {status: 403, contains: blocked, code: challenge, hint: "Reddit refuses this address or client; the user can run `browser-gateway login reddit.com`, and browser_fetch then reads the page with that profile"}
  - {status: 404, code: invalid_request}
