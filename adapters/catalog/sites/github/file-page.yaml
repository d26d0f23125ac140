version: 1
description: A source file on GitHub, as a document.
docs: https://docs.github.com/en/rest/repos/contents
example: ["https://github.com/golang/go/blob/master/src/errors/errors.go"]
page: 'github\.com/(?P<repo>[\w.-]+/[\w.-]+)/blob/(?P<file>[^?]+)(?:\?plain=1)?'
requests:
  - url: https://raw.githubusercontent.com/{repo:path}/{file:path}
reply: text
layout: |
  {{.Code "0"}}
