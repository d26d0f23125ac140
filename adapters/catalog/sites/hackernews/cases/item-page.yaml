version: 1
cases:
  - name: the document
    args: ["https://news.ycombinator.com/item?id=5"]
    replies:
      - request: GET https://hn.algolia.com/api/v1/items/5
        body: |
          {"author": "ann", "created_at": "2024-03-01T10:00:00Z", "text": null, "children": [{"author": "bob", "created_at": "2024-03-01T10:00:00Z", "text": "It&#x27;s good.<p>See <a href=\"item?id=4\">this</a>.", "children": [{"author": "cy", "created_at": "2024-03-01T10:00:00Z", "text": "No.", "children": []}]}], "title": "A tool", "points": 4, "url": "https://example.com/"}
    document: |
      # A tool

      Posted by ann on 2024-03-01. 4 points. https://example.com/

      ## bob to ann, 2024-03-01

      It's good.

      See [this](https://news.ycombinator.com/item?id=4).

      ## cy to bob, 2024-03-01

      No.
