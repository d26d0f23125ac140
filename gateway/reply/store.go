package reply

import (
	"slices"
	"sync"
	"time"

	"browser-gateway/config/home"
)

const (
	remainderLifetime = 30 * time.Minute
	maxRemainders     = 1000
	maxRemainderBytes = 128 << 20 // the newest is kept whatever its size
	remainderFormat   = 1
)

// Cursors keeps cut content, so that a later call can go on with it.
type Cursors struct{ store remainderStore }

// CursorsInMemory serves a long-running process.
func CursorsInMemory() *Cursors { return &Cursors{new(memoryRemainders)} }

// CursorsOnDisk serves commands, each of which ends before the next begins.
func CursorsOnDisk(homeDir string) *Cursors {
	return &Cursors{diskRemainders{home.Store[remainder]{Dir: home.Cursors.In(homeDir), Version: remainderFormat, Lifetime: remainderLifetime}}}
}

type remainderStore interface {
	put(*remainder) error
	get(id string) *remainder // nil when it is unknown or has expired
}

// kept is the remainders of all gateways in the process, so that the limits hold however many there are.
var kept struct {
	sync.Mutex

	all []keptRemainder // least recently used first
}

type keptRemainder struct {
	*remainder
	owner *memoryRemainders
	size  int
	used  time.Time
}

// memoryRemainders is one gateway's part of kept.
type memoryRemainders struct{ idle *time.Timer }

// keep puts off the moment when all has expired, and an idle server lets go of it.
func (m *memoryRemainders) keep(entry keptRemainder) {
	entry.used = time.Now()
	kept.all = append(kept.all, entry)
	if m.idle != nil {
		m.idle.Stop()
	}
	m.idle = time.AfterFunc(remainderLifetime, func() {
		kept.Lock()
		defer kept.Unlock()
		m.dropExpired()
	})
}

func (m *memoryRemainders) dropExpired() {
	kept.all = slices.DeleteFunc(kept.all, func(k keptRemainder) bool {
		return k.owner == m && time.Since(k.used) >= remainderLifetime
	})
}

func (m *memoryRemainders) put(rest *remainder) error {
	entry := keptRemainder{remainder: rest, owner: m}
	for _, s := range rest.Sections {
		entry.size += s.left(offset{}) + 8*cap(s.Text.Breaks)
	}
	kept.Lock()
	defer kept.Unlock()
	m.dropExpired()
	kept.all = slices.DeleteFunc(kept.all, func(k keptRemainder) bool { return k.owner == m && k.id == rest.id })
	total := entry.size
	for _, old := range kept.all {
		total += old.size
	}
	for len(kept.all) > 0 && (total > maxRemainderBytes || len(kept.all) >= maxRemainders) {
		total -= kept.all[0].size
		kept.all = slices.Delete(kept.all, 0, 1)
	}
	m.keep(entry)
	return nil
}

func (m *memoryRemainders) get(id string) *remainder {
	kept.Lock()
	defer kept.Unlock()
	m.dropExpired()
	at := slices.IndexFunc(kept.all, func(k keptRemainder) bool { return k.owner == m && k.id == id })
	if at < 0 {
		return nil
	}
	entry := kept.all[at]
	kept.all = slices.Delete(kept.all, at, at+1)
	m.keep(entry)
	return entry.remainder
}

// diskRemainders lets one command continue another's reply.
type diskRemainders struct{ home.Store[remainder] }

func (d diskRemainders) put(rest *remainder) error { return d.Save(rest.id, rest) }

func (d diskRemainders) get(id string) *remainder {
	rest, _ := d.Load(id) // one that cannot be read has as good as expired
	if rest != nil {
		rest.id = id
		d.Touch(id)
	}
	return rest
}
