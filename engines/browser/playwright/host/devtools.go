package host

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	pw "github.com/mxschmitt/playwright-go"

	"browser-gateway/engines/browser/driver"
	"browser-gateway/gates/safe"
)

// This file fills, in Chromium, what Playwright's API lacks.

type object = map[string]any

func recode(from, into any) error {
	encoded, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, into)
}

// send decodes the command's answer into result, unless that is nil.
func send(s pw.CDPSession, method string, params object, result any) error {
	if params == nil {
		params = object{}
	}
	answer, err := s.Send(method, params)
	if err != nil || result == nil {
		return err
	}
	return recode(answer, result)
}

type target struct{ TargetID, Type, BrowserContextID string }

func targetInfo(s pw.CDPSession, params object) (target, error) {
	var answer struct{ TargetInfo target }
	err := send(s, "Target.getTargetInfo", params, &answer)
	return answer.TargetInfo, err
}

func (b *browser) attach() (err error) {
	b.gone = make(chan struct{})
	b.Once("disconnected", func() { close(b.gone) })
	if b.devtools, err = b.NewBrowserCDPSession(); err != nil {
		return err
	}
	var version struct{ UserAgent string }
	if err := send(b.devtools, "Browser.getVersion", nil, &version); err != nil {
		return err
	}
	b.userAgent = new(strings.Replace(version.UserAgent, "HeadlessChrome", "Chrome", 1))
	b.serveTunnels()
	b.devtools.On("Fetch.requestPaused", func(event object) { safe.Go(func() { b.admit(event) }) })
	return b.holdRequests()
}

func (t *tab) attach() (pw.CDPSession, error) {
	s, err := t.owner.context.NewCDPSession(t.page)
	if err != nil {
		return nil, err
	}
	info, err := targetInfo(s, nil)
	if err == nil {
		t.target.Store(info.TargetID)
		t.owner.target.Store(info.BrowserContextID)
	}
	return s, err
}

func (t *tab) send(method string, params object, result any) error {
	s, err := t.devtools()
	if err != nil {
		return err
	}
	return send(s, method, params, result)
}

var errNoProcess = errors.New("the frame runs in its parent's process")

// inProcessOf runs work with the session of a frame that has a process of its own.
func (t *tab) inProcessOf(frame pw.Frame, work func(pw.CDPSession) error) error {
	if frame.ParentFrame() == nil {
		s, err := t.devtools()
		if err != nil {
			return err
		}
		return work(s)
	}
	s, err := t.owner.context.NewCDPSession(frame)
	if err != nil {
		return errNoProcess
	}
	defer func() { _ = s.Detach() }() // the frame may be gone
	return work(s)
}

// travel moves through the history, of which the blank start is no part.
func (t *tab) travel(delta int) error {
	var history struct {
		CurrentIndex int
		Entries      []struct {
			ID  int
			URL string
		}
	}
	if err := t.send("Page.getNavigationHistory", nil, &history); err != nil {
		return err
	}
	to := history.CurrentIndex + delta
	if to < 0 || to >= len(history.Entries) || to == 0 && history.Entries[0].URL == blank {
		return driver.ErrNoHistory
	}
	return t.send("Page.navigateToHistoryEntry", object{"entryId": history.Entries[to].ID}, nil)
}

// emulateDevice changes what Playwright fixes for a whole context.
func (t *tab) emulateDevice(e driver.Emulation) error {
	return errors.Join(
		t.send("Emulation.setUserAgentOverride", driver.UserAgentOverride(cmp.Or(e.UserAgent, *t.owner.browser.userAgent)), nil),
		t.emulateNetwork(e),
		t.send("Emulation.setTouchEmulationEnabled", object{"enabled": e.Mobile}, nil),
		t.send("Emulation.setDeviceMetricsOverride", object{
			"width": e.Width, "height": e.Height, "screenWidth": e.Width, "screenHeight": e.Height, "deviceScaleFactor": cmp.Or(e.Scale, 1), "mobile": e.Mobile,
		}, nil),
	)
}

func (t *tab) emulateNetwork(e driver.Emulation) error {
	if throttled := e.Network != ""; !t.throttled.Swap(throttled) && !throttled {
		return nil
	}
	return errors.Join(t.send("Network.enable", object{"maxTotalBufferSize": 1, "maxResourceBufferSize": 1}, nil),
		t.send("Network.emulateNetworkConditions", e.NetworkConditions(), nil))
}
