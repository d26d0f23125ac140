version: 1
cases:
  - name: the document
    args: ["https://github.com/o/r/blob/main/docs/a.md"]
    replies:
      - request: GET https://raw.githubusercontent.com/o/r/main/docs/a.md
        body: |
          # Guide

          Read me.
    document: |
      # Guide

      Read me.
