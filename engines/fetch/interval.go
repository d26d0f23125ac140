package fetch

import (
	"net/http"
	"time"

	"browser-gateway/engines/pace"
)

// MaxInterval is the longest pause between requests that is kept.
const MaxInterval = time.Minute

// spaced is a transport that leaves an interval between requests to a host. It lies under
// the cache and the retry, so that it counts exactly the requests that go out.
type spaced struct {
	schedule *pace.Schedule
	interval time.Duration
	next     http.RoundTripper
}

func (s spaced) RoundTrip(request *http.Request) (*http.Response, error) {
	if s.interval > 0 {
		if err := s.schedule.Wait(request.Context(), hostOf(request.URL), s.interval); err != nil {
			return nil, err
		}
	}
	return s.next.RoundTrip(request)
}
