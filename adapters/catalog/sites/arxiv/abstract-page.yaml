version: 1
description: An arXiv paper's abstract, as a document.
docs: https://info.arxiv.org/help/api/user-manual.html
example: ["https://arxiv.org/abs/1706.03762"]
page: 'arxiv\.org/abs/(?P<id>(?:[a-z-]+/)?[\d.]+(?:v\d+)?)'
requests:
  - url: https://export.arxiv.org/api/query?id_list={id}
reply: xml
errors:
  - {status: 406, code: rate_limited}
layout: |
  {{with .At "0.entry.0"}}# {{.Title "title"}}

  By {{.Title "author.#.name.0"}}. Submitted on {{.Title "published"}}, last revised on {{.Day "updated"}}. {{.Line "id"}}

  {{.Title "summary"}}
  {{with .Line "comment"}}
  Comments: {{.}}
  {{end}}{{with .Line "journal_ref"}}
  Journal reference: {{.}}
  {{end}}{{end}}
