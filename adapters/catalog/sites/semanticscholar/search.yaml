version: 1
description: Search papers in Semantic Scholar, with abstracts and citation counts.
docs: https://api.semanticscholar.org/api-docs/graph
note: All users without the secret SEMANTIC_SCHOLAR_API_KEY share one limit, so refusals are common. 1,000 results a search.
example: [tidal power]
args:
  query: {required: true, help: "Plain words, with spaces in place of hyphens."}
  year: {help: "Such as 2024, 2020-2023 or 2022-."}
interval: 1
request:
  url: https://api.semanticscholar.org/graph/v1/paper/search
  headers: {x-api-key: "{{secret:SEMANTIC_SCHOLAR_API_KEY?}}"}
  query:
    query: "{query}"
    year: "{year}"
    fields: title,url,authors,year,venue,citationCount,abstract,externalIds,openAccessPdf
    limit: "{size}"
    offset: "{cursor}"
paging: {size: 100, next: next}
list: data
total: total
fields:
  title: {at: title, max: 300}
  url: url
  authors: {at: "authors.#.name", max: 3}
  year: year
  venue: venue?
  citations: citationCount
  doi: externalIds.DOI?
  pdf: openAccessPdf.url?
  abstract: {at: abstract, max: 400, optional: true}
none: {at: total, is: "0"}
errors:
  - {status: 400, code: invalid_request, message: error}
