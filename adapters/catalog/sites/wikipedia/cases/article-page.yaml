version: 1
cases:
  - name: the document
    args: ["https://de.m.wikipedia.org/wiki/K%C3%B6ln"]
    replies:
      - request: GET https://de.wikipedia.org/api/rest_v1/page/html/K%C3%B6ln
        body: |
          <!doctype html><title>Köln</title><section><p>Köln liegt am Rhein.</p></section><section><h2>Geschichte</h2><p>Die Stadt ist alt.</p></section>
    document: |
      Köln liegt am Rhein.

      ## Geschichte

      Die Stadt ist alt.
