version: 1
description: Web search through Exa's API.
docs: https://exa.ai/docs/reference/search
note: Needs the secret EXA_API_KEY, for api.exa.ai.
example: [ferry timetable]
args:
  query: {required: true, help: Words to search for.}
  since: {help: "The first day, as 2026-03-01. It goes with until."}
  until: {help: The last day.}
read_only: true
request:
  method: POST
  url: https://api.exa.ai/search
  headers: {x-api-key: "{{secret:EXA_API_KEY}}"}
  json: {query: "{query}", numResults: "{size}", startPublishedDate: "{since}T00:00:00.000Z", endPublishedDate: "{until}T23:59:59.999Z", contents: {highlights: true}}
paging: {size: 100}
list: results
fields:
  title: {at: title, as: text, optional: true}
  url: url
  snippet: {at: highlights.0, as: text, max: 300, optional: true}
errors:
  - {status: 400, code: invalid_request, message: error}
  - {status: 402, code: rate_limited, message: error, hint: "the key has no credit left; ask the user, or use another source"}
