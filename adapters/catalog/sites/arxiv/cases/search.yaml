version: 1
cases:
  - name: records
    replies:
      - request: GET https://export.arxiv.org/api/query?search_query=ti%3Aattention+AND+cat%3Acs.CL&sortBy=relevance&sortOrder=descending&start=0&max_results=20
        body: |
          <?xml version="1.0" encoding="UTF-8"?>
          <feed xmlns="http://www.w3.org/2005/Atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/" xmlns:arxiv="http://arxiv.org/schemas/atom">
            <title>arXiv Query</title>
            <opensearch:totalResults>1</opensearch:totalResults>
            <entry>
              <id>http://arxiv.org/abs/2601.00001v2</id>
              <published>2026-01-02T18:00:00Z</published>
              <title>Attention over
                Short Lists</title>
              <summary>  We treat $n &lt; 10$.
              </summary>
              <author><name>Author One</name><arxiv:affiliation>A Lab</arxiv:affiliation></author>
              <author><name>Author Two</name></author><author><name>Author Three</name></author><author><name>Author Four</name></author>
              <link title="pdf" href="https://arxiv.org/pdf/2601.00001v2" rel="related"/>
              <link href="https://arxiv.org/abs/2601.00001v2" rel="alternate" type="text/html"/>
              <arxiv:primary_category term="cs.CL"/>
            </entry>
          </feed>
    records:
      - {title: Attention over Short Lists, url: "https://arxiv.org/abs/2601.00001v2", authors: [Author One, Author Two, Author Three, …], published: 2026-01-02, category: cs.CL, abstract: "We treat $n < 10$."}
  - name: no results
    replies: {body: '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/"><opensearch:totalResults>0</opensearch:totalResults></feed>'}
    code: silent_zero
  - name: an empty feed that counts results is not no results
    replies: {body: '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/"><opensearch:totalResults>7</opensearch:totalResults></feed>'}
    code: adapter_drift
  - name: an error entry with status 200
    replies: {body: '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/"><opensearch:totalResults>1</opensearch:totalResults><entry><id>http://arxiv.org/api/errors#start_must_be_an_integer</id><title>Error</title><summary>start must be an integer</summary></entry></feed>'}
    code: invalid_request
  - name: rate limit
    replies: {status: 429, body: 'Rate exceeded.'}
    code: rate_limited
  - name: drift
    replies: {body: '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/"><opensearch:totalResults>1</opensearch:totalResults><entry><headline>Attention</headline></entry></feed>'}
    code: adapter_drift
  - name: it throttles with 406
    replies: {status: 406}
    code: rate_limited
