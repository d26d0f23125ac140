version: 1
cases:
  - name: the document
    args: ["https://social.example/@ann/112233445566778899"]
    replies:
      - request: GET https://social.example/api/v1/statuses/112233445566778899
        body: |
          {"account": {"acct": "ann"}, "created_at": "2024-03-01T10:00:00Z", "content": "<p>Hello.</p>", "media_attachments": []}
      - request: GET https://social.example/api/v1/statuses/112233445566778899/context
        body: |
          {"ancestors": [], "descendants": [{"account": {"acct": "bob"}, "created_at": "2024-03-01T10:00:00Z", "content": "<p>Hi.</p>", "media_attachments": []}]}
    document: |
      # Post by ann, 2024-03-01

      Hello. 

      ## bob, 2024-03-01

      Hi. 
