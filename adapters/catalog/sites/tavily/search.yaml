version: 1
description: Web search through Tavily's API.
docs: https://docs.tavily.com/documentation/api-reference/endpoint/search
note: Needs the secret TAVILY_API_KEY, for api.tavily.com.
example: [ferry timetable]
args:
  query: {required: true, help: Words to search for.}
  since: {help: "The first day, as 2026-03-01. It goes with until."}
  until: {help: The last day.}
  language: {help: "A code, as de."}
read_only: true
request:
  method: POST
  url: https://api.tavily.com/search
  headers: {Authorization: "Bearer {{secret:TAVILY_API_KEY}}"}
  json: {query: "{query}", max_results: "{size}", start_date: "{since}", end_date: "{until}", language: "{language}"}
paging: {size: 20}
list: results
fields:
  title: {at: title, as: text}
  url: url
  snippet: {at: content, as: text, max: 300, optional: true}
errors:
  - {status: 400, code: invalid_request, message: detail.error}
  - {status: 432, code: rate_limited, message: detail.error}
  - {status: 433, code: rate_limited, message: detail.error}
