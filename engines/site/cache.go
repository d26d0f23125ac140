package site

import (
	"context"
	"net/url"
	"slices"
	"sync"
	"time"

	"browser-gateway/gates/budget"
	"browser-gateway/gates/safe"
)

const (
	oldest        = time.Hour
	maxCacheBytes = 128 << 20
)

// cache keeps what was read of each site for the next question. Its zero value is ready.
type cache struct {
	mu    sync.Mutex
	sites []*kept // the most recently used last
}

type kept struct {
	*site
	key    string
	turn   chan struct{}
	since  time.Time
	bytes  int
	expiry *time.Timer
}

// hold gives one caller at a time the site, which is new if it was not kept.
func (c *cache) hold(ctx context.Context, folder *url.URL, browser string) (s *site, release func(), err error) {
	k := c.find(folder, browser)
	select {
	case k.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, nil, ctx.Err()
	}
	return k.site, func() {
		c.resize(k, k.size())
		<-k.turn
	}, nil
}

func (c *cache) find(folder *url.URL, browser string) *kept {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := folder.String() + " " + browser
	at := slices.IndexFunc(c.sites, func(k *kept) bool { return k.key == key && time.Since(k.since) < oldest })
	if at < 0 {
		k := &kept{site: newSite(folder), key: key, turn: make(chan struct{}, 1), since: time.Now()}
		k.expiry = time.AfterFunc(budget.KeepWarm, safe.Func(func() { c.resize(k, maxCacheBytes+1) }))
		c.sites = append(c.sites, k)
		return k
	}
	k := c.sites[at]
	k.expiry.Reset(budget.KeepWarm)
	c.sites = append(slices.Delete(c.sites, at, at+1), k)
	return k
}

// resize lets go of a site that alone is too large, and then of the longest unused until the rest fit.
func (c *cache) resize(k *kept, bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	k.bytes = bytes
	total := 0
	for i, one := range slices.Backward(c.sites) {
		if total+one.bytes > maxCacheBytes {
			one.expiry.Stop()
			c.sites = slices.Delete(c.sites, i, i+1)
		} else {
			total += one.bytes
		}
	}
}
