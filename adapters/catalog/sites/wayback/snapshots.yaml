version: 1
description: A page's history of archived snapshots in the Wayback Machine, oldest first.
docs: https://github.com/internetarchive/wayback/tree/master/wayback-cdx-server
note: Often slow. 1,000 snapshots a call.
example: [example.com, from=2024]
args:
  url: {required: true}
  from: {type: integer, help: "YYYY, YYYYMM or YYYYMMDD."}
  to: {type: integer, help: As from.}
  digits: {enum: [4, 6, 8, 14], default: 6, help: "One snapshot a year (4), month (6) or day (8), or all (14)."}
interval: 1
request:
  url: https://web.archive.org/cdx/search/cdx
  query: {url: "{url}", from: "{from}", to: "{to}", collapse: "timestamp:{digits}", fl: "timestamp,original,statuscode", limit: "{size}", output: json}
paging: {size: 1000}
list: "@this"
skip: {at: "0", is: timestamp} # the first row names the columns
fields:
  date: {at: "0", as: date}
  url: {template: "//web.archive.org/web/{0}/{1}", as: url} # with no scheme, the archived URL is not escaped
  status: {at: "2", as: number}
errors:
  - {status: 403, contains: Blocked Site Error, code: http_status, hint: "the archive withholds this site at its owner's request; use another archive"}
