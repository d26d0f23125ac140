package fetch

import (
	"cmp"
	"context"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"browser-gateway/engines"
	"browser-gateway/engines/pace"
)

const (
	maxRequestsPerHost = 6 // as in browsers
	pathsToPauseHost   = 3
	maxPause           = time.Hour
)

// hosts paces the requests to each host, over every transport and call.
type hosts struct {
	mu     sync.Mutex
	queues map[string]*queue
	pauses map[hostPath]time.Time // until when it asked to be left alone
}

// hostPath is a path of a host, or with no path the whole host.
type hostPath struct{ host, path string }

func hostPathOf(u *url.URL) hostPath { return hostPath{hostOf(u), cmp.Or(u.Path, "/")} }

type queue struct {
	slots chan struct{}
	users int // in flight or waiting
}

func newHosts() *hosts {
	return &hosts{queues: map[string]*queue{}, pauses: map[hostPath]time.Time{}}
}

func hostOf(u *url.URL) string {
	name := strings.TrimSuffix(strings.ToLower(u.Hostname()), ".")
	if port := u.Port(); port != "" && port != "80" && port != "443" {
		return name + ":" + port
	}
	return name
}

// enter waits for a free slot at the host, and for the end of its pause.
func (h *hosts) enter(ctx context.Context, u *url.URL) (leave func(), err error) {
	host := hostOf(u)
	h.mu.Lock()
	q := h.queues[host]
	if q == nil {
		q = &queue{slots: make(chan struct{}, maxRequestsPerHost)}
		h.queues[host] = q
	}
	q.users++
	h.mu.Unlock()
	quit := func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		if q.users--; q.users == 0 {
			delete(h.queues, host)
		}
	}
	for {
		if err := h.await(ctx, u); err != nil {
			quit()
			return nil, err
		}
		select {
		case q.slots <- struct{}{}:
		case <-ctx.Done():
			quit()
			return nil, ctx.Err()
		}
		if h.pauseLeft(u) <= 0 {
			return sync.OnceFunc(func() { <-q.slots; quit() }), nil
		}
		<-q.slots // a pause began while this request was queued
	}
}

func (h *hosts) pauseLeft(u *url.URL) time.Duration {
	h.mu.Lock()
	defer h.mu.Unlock()
	return max(time.Until(h.pauses[hostPathOf(u)]), time.Until(h.pauses[hostPath{host: hostOf(u)}]))
}

// await sits out the host's pause, or fails at once if the deadline would come first.
func (h *hosts) await(ctx context.Context, u *url.URL) error {
	left := h.pauseLeft(u)
	if left <= 0 {
		return nil
	}
	if !pace.Fits(ctx, left) {
		return engines.Errorf(engines.CodeRateLimited, "the host asked for a pause, so no request was sent").Quoting(hostOf(u)).
			WithHint("call again in %s, or use another source", left.Truncate(time.Second)+time.Second)
	}
	select {
	case <-time.After(left):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// pause begins with the one path, since many limits are by route. Refusals on several paths pause the host.
func (h *hosts) pause(u *url.URL, length time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	now := time.Now()
	maps.DeleteFunc(h.pauses, func(_ hostPath, until time.Time) bool { return until.Before(now) })
	h.pauses[hostPathOf(u)] = now.Add(length)
	paths := 0
	for paused := range h.pauses {
		if paused.host == hostOf(u) {
			paths++
		}
	}
	if paths >= pathsToPauseHost {
		h.pauses[hostPath{host: hostOf(u)}] = now.Add(length)
	}
}

// retryAfter is the pause that a refusal asks for. A date is read by the server's own clock.
func retryAfter(response *http.Response) (_ time.Duration, asked bool) {
	switch response.StatusCode {
	case http.StatusTooManyRequests, http.StatusServiceUnavailable, http.StatusForbidden:
	default:
		return 0, false
	}
	value := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil {
		return min(time.Duration(seconds)*time.Second, maxPause), true
	}
	until, err := http.ParseTime(value)
	if err != nil {
		return 0, false
	}
	now, err := http.ParseTime(response.Header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return min(until.Sub(now), maxPause), true
}

// paced is a transport that keeps to each host's pace. It asks once more after a pause that fits the deadline.
type paced struct {
	hosts *hosts
	next  http.RoundTripper
}

func (p paced) RoundTrip(request *http.Request) (*http.Response, error) {
	for again := false; ; again = true {
		leave, err := p.hosts.enter(request.Context(), request.URL)
		if err != nil {
			return nil, err
		}
		response, err := p.next.RoundTrip(request)
		if err != nil {
			leave()
			return nil, err
		}
		response.Body = slotBody{response.Body, leave}
		length, asked := retryAfter(response)
		if asked {
			p.hosts.pause(request.URL, length)
		}
		if !asked || again || request.Method != http.MethodGet || !pace.Fits(request.Context(), length) {
			return response, nil
		}
		_ = response.Body.Close()
	}
}

// slotBody holds its host's slot until it is closed.
type slotBody struct {
	io.ReadCloser
	leave func()
}

func (b slotBody) Close() error {
	defer b.leave()
	return b.ReadCloser.Close()
}
