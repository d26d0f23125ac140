version: 1
description: A post on X, as a document.
docs: https://developer.x.com/en/docs/x-for-websites/oembed-api
example: ["https://x.com/jack/status/20"]
page: '(?:mobile\.)?(?:x|twitter)\.com/(?P<post>\w+/status/\d+)(?:\?[st]=[\w-]+(?:&[st]=[\w-]+)?)?'
requests:
  - url: https://publish.twitter.com/oembed?omit_script=true&url=https://twitter.com/{post}
layout: |
  # Post by {{.Title "0.author_name"}}

  {{.HTML "0.html"}}
  {{.Lacks "the replies, and the end of a long post"}}
