version: 1
cases:
  - name: the document
    args: ["https://github.com/o/r/"]
    replies:
      - request: GET https://api.github.com/repos/o/r
        body: |
          {"full_name": "o/r", "description": "A tool.", "stargazers_count": 5, "forks_count": 1, "pushed_at": "2024-03-01T10:00:00Z", "license": null, "archived": true}
      - request: GET https://api.github.com/repos/o/r/readme
        body: |
          {"content": "IyMgVXNlCgpSdW4gaXQgd2l0aCBubyBhcmd1bWVudHMsIGFuZCBpdCBwcmludHMgd2hhdCBpdCBj\nYW4gZG8gZm9yIHlvdS4=\n"}
      - request: GET https://api.github.com/repos/o/r/contents
        body: |
          [{"name": "a.go"}, {"name": "README.md"}]
    document: |
      # o/r

      A tool.

      5 stars, 1 forks. Last push: 2024-03-01. Archived.

      Files: a.go, README.md

      ## Use

      Run it with no arguments, and it prints what it can do for you.
