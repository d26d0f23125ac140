package browser

import (
	"os"
	"time"

	"browser-gateway/config/home"
	"browser-gateway/engines"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/engines/browser/journal"
)

const unnamedLifetime = 24 * time.Hour // of a stored session that the caller did not name

// savedSession is what the next command needs to carry on.
type savedSession struct {
	SavedAt time.Time `json:"savedAt"`
	Named   bool      `json:"named"`
	identity
	URL       string                  `json:"url"`
	OtherURLs []string                `json:"otherUrls,omitempty"` // of its other tabs, which only a live session has
	Cookies   []driver.Cookie         `json:"cookies,omitempty"`
	Storage   map[string]savedStorage `json:"storage,omitempty"` // by origin
	Emulation driver.Emulation        `json:"emulation,omitzero"`
	Refs      map[string]string       `json:"refs,omitempty"` // what each ref stood for
	NextRef   int                     `json:"nextRef"`
	Typed     []string                `json:"typed,omitempty"` // redacted, and nothing from a credential field
	Mocks     []Step                  `json:"mocks,omitempty"`
	Logins    map[string]string       `json:"logins,omitempty"` // the header that a URL's credentials gave, by origin
	Journal   journal.Journal         `json:"journal,omitzero"`
	Wall      engines.Code            `json:"wall,omitempty"` // what stopped the read that is parked here
}

type savedStorage struct {
	Local   map[string]string `json:"local,omitempty"`
	Session map[string]string `json:"session,omitempty"`
}

// store is a folder with a file for each session's browser.
type store struct{ home.Store[savedSession] }

func storeIn(root string) store {
	return store{home.Store[savedSession]{
		Dir: home.Tabs.In(root), Version: 1,
		Lifetime: unnamedLifetime, Keep: func(saved *savedSession) bool { return saved.Named },
	}}
}

// load is nil for a session that is not stored.
func (s store) load(name string) (*savedSession, error) {
	if name == "" || engines.CheckName("session", name) != nil {
		return nil, nil
	}
	saved, err := s.Read(name)
	if err != nil {
		return nil, engines.Errorf(engines.CodeFileUnreadable, "the stored session %s cannot be read: %v", s.Path(name), err).
			WithHint("update the gateway, or close the session to start anew")
	}
	return saved, nil
}

// savedAt is zero for a session that is not stored.
func (s store) savedAt(name string) time.Time {
	if info, err := os.Stat(s.Path(name)); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}

// StoredURLs are the pages where a session was left.
func StoredURLs(root, session string) []string {
	if saved, _ := storeIn(root).load(session); saved != nil { // a broken one is reported when it is used
		return append(saved.OtherURLs, saved.URL)
	}
	return nil
}
