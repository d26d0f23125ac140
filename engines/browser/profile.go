package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"browser-gateway/config/home"
	"browser-gateway/engines"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/gates"
)

// attachedProfile is the profile that stands for the browser that the user already has open.
const attachedProfile = "user"

// profileVersion is that of a profile's folder: this file, and a folder of each browser's own data.
const profileVersion = `{"version":1}`

// lockProfile takes a persistent profile for one session. The lock dies with the process.
func (ss *Sessions) lockProfile(id identity, holder string) (dataDir string, unlock func(), err error) {
	folder := home.Profiles.In(ss.cfg.Home, id.Profile)
	dataDir = filepath.Join(folder, cmp.Or(id.Browser, "chromium"))
	lock, note := flock.New(filepath.Join(folder, home.ProfileLock)), filepath.Join(folder, home.ProfileHolder)
	var free bool
	if err = os.MkdirAll(dataDir, 0o700); err == nil {
		free, err = lock.TryLock()
	}
	if err == nil && !free && ss.freeProfile != nil {
		ss.freeProfile(id.Profile)
		free, err = lock.TryLock()
	}
	if err == nil && !free {
		who, _ := os.ReadFile(note) // it only improves the message
		return "", nil, engines.Errorf(engines.CodeBusy, "the profile %s is in use by %s", id.Profile, who).
			WithHint("use that session, or close it first")
	}
	if err == nil {
		err = errors.Join(
			home.WriteFile(filepath.Join(folder, home.ProfileFile), []byte(profileVersion)),
			home.WriteFile(note, fmt.Appendf(nil, "the session %s of process %d", holder, os.Getpid())))
	}
	if err != nil {
		_ = lock.Close()
		return "", nil, engines.Errorf(engines.CodeEngineUnavailable, "the profile %s cannot be opened: %v", id.Profile, err).
			WithHint("check that BROWSER_GATEWAY_HOME can be written")
	}
	return dataDir, func() { _ = lock.Close() }, nil
}

// takeProfile locks a persistent profile for the operator, and makes it if it is new.
func (ss *Sessions) takeProfile(profile string) (dataDir string, unlock func(), err error) {
	if err := engines.CheckName("profile", profile); err != nil || profile == "" {
		return "", nil, cmp.Or[error](err, engines.Invalid("the profile has no name").WithHint("give one with --profile"))
	} else if profile == attachedProfile {
		return "", nil, engines.Invalid("the profile %q is your own browser", profile).WithHint("sign in there, or choose another name")
	}
	return ss.lockProfile(identity{Profile: profile}, "login")
}

// openProfile opens a tab on a persistent profile for the operator.
func (ss *Sessions) openProfile(ctx context.Context, engine, profile string) (t *tab, done func(), err error) {
	dataDir, unlock, err := ss.takeProfile(profile)
	if err != nil {
		return nil, nil, err
	}
	w, err := openWindow(ctx, ss.drivers[engine], ss.egress, driver.Options{ProfileDir: dataDir})
	if err != nil {
		unlock()
		return nil, nil, crashAware(err)
	}
	done = func() {
		w.close()
		unlock()
	}
	if t, err = w.newTab(ctx); err != nil {
		done()
	}
	return t, done, crashAware(err)
}

// Login holds a persistent profile while show has a person sign in to it, through the guard's proxy.
func (ss *Sessions) Login(ctx context.Context, profile string, u *url.URL, show func(dataDir, proxy string) error) error {
	if err := ss.egress.mayOpen(ctx, u); err != nil {
		return err
	}
	dataDir, unlock, err := ss.takeProfile(profile)
	if err != nil {
		return err
	}
	defer unlock()
	proxy, err := ss.egress.listen(func(gates.Failure) {}) // the person sees it
	if err != nil {
		return err
	}
	defer proxy.Close()
	return show(dataDir, proxy.Addr())
}
