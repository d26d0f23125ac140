package pdf

import (
	"crypto/sha256"
	"slices"
	"sync"
	"time"

	"browser-gateway/evidence/page"
	"browser-gateway/gates/budget"
	"browser-gateway/gates/safe"
)

const maxRecentBytes = 64 << 20

// recent keeps the latest files' pages by the hash of their bytes, since a long PDF is asked about again and again. Its zero value is ready.
type recent struct {
	mu     sync.Mutex
	files  []parsed // the most recently used last
	expiry *time.Timer
}

type parsed struct {
	sum  [sha256.Size]byte
	page page.Page
	size int
}

// get gives a copy, on which the caller may set the address and the source.
func (r *recent) get(sum [sha256.Size]byte) *page.Page {
	r.mu.Lock()
	defer r.mu.Unlock()
	at := slices.IndexFunc(r.files, func(f parsed) bool { return f.sum == sum })
	if at < 0 {
		return nil
	}
	found := r.files[at]
	r.files = append(slices.Delete(r.files, at, at+1), found)
	r.expiry.Reset(budget.KeepWarm)
	return &found.page
}

func (r *recent) put(sum [sha256.Size]byte, p *page.Page) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.files = append(r.files, parsed{sum, *p, p.Size()})
	total := 0
	for i, f := range slices.Backward(r.files) {
		if total += f.size; total > maxRecentBytes {
			r.files = slices.Delete(r.files, 0, i+1)
			break
		}
	}
	if r.expiry == nil {
		r.expiry = time.AfterFunc(budget.KeepWarm, safe.Func(r.clear))
	}
	r.expiry.Reset(budget.KeepWarm)
}

func (r *recent) clear() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.files = nil
}
