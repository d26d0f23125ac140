version: 1
cases:
  - name: the document
    args: ["https://www.v2ex.com/t/3"]
    replies:
      - request: GET https://www.v2ex.com/api/topics/show.json?id=3
        body: |
          [{"member": {"username": "ann"}, "created": 1709287200, "content_rendered": "\u4f60\u597d", "title": "\u95ee\u9898", "replies": 1}]
      - request: GET https://www.v2ex.com/api/replies/show.json?topic_id=3
        body: |
          [{"member": {"username": "bob"}, "created": 1709287200, "content_rendered": "\u56de\u7b54"}]
    document: |
      # 问题

      Posted by ann on 2024-03-01.

      你好

      ## bob, 2024-03-01

      回答
