version: 1
cases:
  - name: the document
    args: ["https://x.com/ann/status/20?s=20"]
    replies:
      - request: GET https://publish.twitter.com/oembed?omit_script=true&url=https://twitter.com/ann%2Fstatus%2F20
        body: |
          {"author_name": "Ann", "html": "<blockquote><p>Hello.</p>&mdash; Ann</blockquote>"}
    warning: it lacks the replies, and the end of a long post
    document: |
      # Post by Ann

      > Hello.

      > — Ann
