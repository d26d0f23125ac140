version: 1
description: The archived copy of a dead or changed page in the Wayback Machine, nearest to a date.
docs: https://archive.org/help/wayback_api.php
note: It sometimes misses a copy that wayback/snapshots finds.
example: [example.com, "20200101"]
args:
  url: {required: true}
  date: {type: integer, help: "YYYY, YYYYMM or YYYYMMDD. The latest copy if left out."}
request:
  url: https://archive.org/wayback/available
  query: {url: "{url}", timestamp: "{date}"}
record: archived_snapshots.closest
fields:
  date: {at: timestamp, as: date}
  url: url
  status: {at: status, as: number}
none: {at: archived_snapshots.@ugly, is: "{}"}
errors:
  - {status: 403, contains: Blocked Site Error, code: http_status, hint: "the archive withholds this site at its owner's request; use another archive"}
