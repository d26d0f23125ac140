version: 1
cases:
  - name: the document
    args: ["https://arxiv.org/abs/2401.00001v2"]
    replies:
      - request: GET https://export.arxiv.org/api/query?id_list=2401.00001v2
        body: |
          <feed xmlns="http://www.w3.org/2005/Atom"><entry><id>http://arxiv.org/abs/2401.00001v2</id><title>On
           Things</title><published>2024-03-01T10:00:00Z</published><updated>2024-03-01T10:00:00Z</updated><summary>We study things.</summary><author><name>A. One</name></author><author><name>B. Two</name></author></entry></feed>
    document: |
      # On Things

      By A. One, B. Two. Submitted on 2024-03-01T10:00:00Z, last revised on 2024-03-01. http://arxiv.org/abs/2401.00001v2

      We study things.
