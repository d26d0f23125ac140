version: 1
description: A whole Wikipedia article, as a document.
docs: https://en.wikipedia.org/api/rest_v1/
example: ["https://en.wikipedia.org/wiki/Ferry"]
page: '(?P<lang>[a-z-]+)(?:\.m)?\.wikipedia\.org/wiki/(?P<title>[^/?:]+)'
requests:
  - url: https://{lang}.wikipedia.org/api/rest_v1/page/html/{title}
reply: text
errors:
  - {status: 429, code: rate_limited, hint: "call again later; Wikimedia allows 20 times as many requests once the user sets BROWSER_GATEWAY_CONTACT"}
