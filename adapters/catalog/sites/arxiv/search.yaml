version: 1
description: Search arXiv papers and preprints, with abstracts.
docs: https://info.arxiv.org/help/api/user-manual.html
note: One request in 3 s.
example: ["ti:attention AND cat:cs.CL"]
args:
  query: {required: true, help: 'Terms such as all:word, ti:"a phrase", au:name or cat:cs.CL, joined by AND, OR or ANDNOT.'}
  sort: {enum: [relevance, submittedDate, lastUpdatedDate], default: relevance}
interval: 3
request:
  url: https://export.arxiv.org/api/query
  query: {search_query: "{query}", sortBy: "{sort}", sortOrder: descending, start: "{offset}", max_results: "{size}"}
paging: {size: 500}
reply: xml
list: entry
total: totalresults
fields:
  title: title
  url: link[rel=alternate] @href
  authors: {at: author name, as: list, max: 3}
  published: {at: published, as: date}
  category: primary_category @term?
  abstract: {at: summary, max: 500}
none: {at: totalresults, is: "0"}
errors:
  - {at: entry id, contains: arxiv.org/api/errors, code: invalid_request, message: entry summary}
  - {status: 406, code: rate_limited}
