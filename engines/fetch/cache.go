package fetch

import (
	"bytes"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"browser-gateway/gates"
)

const (
	maxCacheBytes   = 16 << 20
	maxCachedBytes  = 2 << 20 // of one reply, as it was sent
	maxCacheEntries = 256
)

// cache keeps replies that a server can confirm later. It saves a download, never a request.
type cache struct {
	mu      sync.Mutex
	entries []*cached // the most recently confirmed last
	bytes   int
}

// replies is the one cache of the process, so that its limits hold however many gateways there are.
var replies cache

// cacheOwner starts the keys of one gateway, which keeps its replies apart from another's.
type cacheOwner string

// cached is not changed once it is stored.
type cached struct {
	key    string
	header http.Header
	body   []byte
}

func (c *cached) size() int {
	size := len(c.key) + cap(c.body)
	for name, values := range c.header {
		size += len(name) + len(strings.Join(values, ""))
	}
	return size
}

// take removes an entry. It comes back only if the server confirms it.
func (c *cache) take(key string) *cached {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.remove(slices.IndexFunc(c.entries, func(e *cached) bool { return e.key == key }))
}

func (c *cache) put(entry *cached) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.remove(slices.IndexFunc(c.entries, func(e *cached) bool { return e.key == entry.key }))
	c.entries, c.bytes = append(c.entries, entry), c.bytes+entry.size()
	for c.bytes > maxCacheBytes || len(c.entries) > maxCacheEntries {
		c.remove(0)
	}
}

func (c *cache) remove(i int) *cached {
	if i < 0 {
		return nil
	}
	entry := c.entries[i]
	c.entries, c.bytes = slices.Delete(c.entries, i, i+1), c.bytes-entry.size()
	return entry
}

// revalidating is a transport that asks whether a cached reply still holds, and turns a 304 into that reply.
type revalidating struct {
	owner cacheOwner
	guard *gates.Guard
	next  http.RoundTripper
}

func (r revalidating) RoundTrip(request *http.Request) (*http.Response, error) {
	isPrivate := request.Header.Get("Authorization") != "" || request.Header.Get("Cookie") != "" || len(r.guard.HeadersFor(request.URL)) > 0
	if isPrivate || r.guard.IsDev(request.URL) {
		return r.next.RoundTrip(request)
	}
	// Accept is the only header left that differs between requests.
	address := request.URL.Scheme + "://" + request.URL.Host + request.URL.RequestURI()
	key := string(r.owner) + " " + address + " " + request.Header.Get("Accept")
	known := replies.take(key)
	if known != nil {
		request = request.Clone(request.Context())
		if tag := known.header.Get("Etag"); tag != "" {
			request.Header.Set("If-None-Match", tag)
		} else {
			request.Header.Set("If-Modified-Since", known.header.Get("Last-Modified"))
		}
	}
	response, err := r.next.RoundTrip(request)
	switch {
	case err != nil:
		return nil, err
	case response.StatusCode == http.StatusNotModified && known != nil:
		_ = response.Body.Close()
		if !forbidsStoring(response.Header) {
			replies.put(known)
		}
		response.StatusCode, response.Header = http.StatusOK, known.header.Clone()
		response.Body, response.ContentLength = io.NopCloser(bytes.NewReader(known.body)), int64(len(known.body))
	case storable(response):
		entry := &cached{key: key, header: response.Header.Clone(), body: make([]byte, 0, max(response.ContentLength, 0))}
		entry.header.Del("Set-Cookie")
		response.Body = &recorder{response.Body, entry}
	}
	return response, nil
}

func storable(response *http.Response) bool {
	return response.StatusCode == http.StatusOK && response.ContentLength <= maxCachedBytes && !forbidsStoring(response.Header) &&
		(response.Header.Get("Etag") != "" || response.Header.Get("Last-Modified") != "")
}

func forbidsStoring(header http.Header) bool {
	return strings.Contains(strings.ToLower(strings.Join(header.Values("Cache-Control"), ",")), "no-store") ||
		strings.Contains(strings.Join(header.Values("Vary"), ","), "*")
}

// recorder stores a body once it has been read to its end.
type recorder struct {
	io.ReadCloser
	entry *cached // nil once stored or given up
}

func (r *recorder) Read(buffer []byte) (int, error) {
	n, err := r.ReadCloser.Read(buffer)
	if r.entry == nil || len(r.entry.body)+n > maxCachedBytes {
		r.entry = nil
		return n, err
	}
	r.entry.body = append(r.entry.body, buffer[:n]...)
	if err == io.EOF {
		replies.put(r.entry)
		r.entry = nil
	}
	return n, err
}
