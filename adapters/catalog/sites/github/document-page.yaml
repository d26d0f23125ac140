version: 1
description: A Markdown or PDF file on GitHub, as a document.
docs: https://docs.github.com/en/rest/repos/contents
example: ["https://github.com/golang/go/blob/master/README.md"]
page: 'github\.com/(?P<repo>[\w.-]+/[\w.-]+)/blob/(?P<file>[^?]+\.(?:md|markdown|pdf))'
requests:
  - url: https://raw.githubusercontent.com/{repo:path}/{file:path}
reply: text
