version: 1
cases:
  - name: the document
    args: ["https://github.com/o/r/blob/main/a.html"]
    replies:
      - request: GET https://raw.githubusercontent.com/o/r/main/a.html
        body: |
          <!doctype html>
            <p>```</p>
    document: |
      ``````html
      <!doctype html>
        <p>```</p>
      ``````
