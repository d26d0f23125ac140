package cdp

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/gates"
)

const (
	dialTimeout    = 20 * time.Second // Chrome may be asking its user for consent
	maxAnswerBytes = 1 << 20
	maxQuotedBytes = 400
)

// socket is a browser that someone else started.
type socket struct {
	conn     *websocket.Conn
	loopback bool   // its address is, so it may be on this machine
	release  func() // gives the browser back, if it was lent
	closing  sync.Once
}

// Unreachable is the error of an endpoint that gave no browser. It quotes the cause without the endpoint's credentials.
func Unreachable(endpoint config.Endpoint, cause error, format string, values ...any) *engines.Error {
	if wrapper, ok := errors.AsType[*url.Error](cause); ok {
		cause = wrapper.Err
	}
	redactor := gates.NewRedactor(new(config.Config))
	for _, part := range endpoint.Credentials() {
		redactor.Add("URL", part)
	}
	why, _, _ := strings.Cut(redactor.Redact(cause.Error()), "Call log:")
	why = strings.Join(strings.Fields(why), " ")
	return engines.Errorf(engines.CodeEngineUnavailable, format, values...).Quoting(strings.ToValidUTF8(why[:min(len(why), maxQuotedBytes)], ""))
}

// dial connects to CDP_URL, or else to the Chrome that the user has opened for debugging.
func dial(ctx context.Context, cfg *config.Config) (*socket, error) {
	ctx, stop := context.WithTimeout(ctx, dialTimeout)
	defer stop()
	endpoint, err := endpointOf(ctx, cfg)
	var s *socket
	if err == nil {
		s, err = openSocket(ctx, endpoint)
	}
	if err != nil {
		return nil, Unreachable(cfg.CDPURL, err, "could not attach to a running browser").
			WithHint("the user can turn on chrome://inspect/#remote-debugging in their Chrome, and accept its prompt; "+
				"--remote-debugging-port with %sCDP_URL works only together with a --user-data-dir of its own", config.Prefix)
	}
	address, _ := netip.ParseAddr(endpoint.Hostname())
	s.loopback = address.IsLoopback() || endpoint.Hostname() == "localhost"
	return s, nil
}

// directClient does not pass the guard, since the operator named the address. Credentials follow no redirect.
func directClient() *http.Client {
	return &http.Client{
		Transport:     &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

func openSocket(ctx context.Context, endpoint *url.URL) (*socket, error) {
	conn, _, err := websocket.Dial(ctx, endpoint.String(), &websocket.DialOptions{HTTPClient: directClient()}) //nolint:bodyclose // Dial owns it
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(maxMessage)
	return &socket{conn: conn}, nil
}

// exchange sends body as JSON, unless it is nil, and gives the answer of a request that succeeded.
func exchange(ctx context.Context, method string, to *url.URL, body any) ([]byte, error) {
	var encoded []byte
	if body != nil {
		encoded, _ = json.Marshal(body) // it is plain data
	}
	request, err := http.NewRequestWithContext(ctx, method, to.String(), bytes.NewReader(encoded))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json; charset=utf-8")
	response, err := directClient().Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes))
	if response.StatusCode != http.StatusOK {
		return nil, refusedError{response.StatusCode, response.Status + " " + cmp.Or(gjson.GetBytes(answer, "value.message").Str, string(answer))}
	}
	return answer, err
}

type refusedError struct {
	status int
	said   string
}

func (e refusedError) Error() string { return "it answered " + e.said }

// through reaches an advertised socket by the address that the operator named. Behind a port
// mapping a browser does not know its own, and credentials must go to no other host.
func through(named, advertised *url.URL) *url.URL {
	endpoint := *named
	endpoint.Scheme = strings.Replace(named.Scheme, "http", "ws", 1)
	endpoint.Path, endpoint.RawPath = advertised.Path, advertised.RawPath
	endpoint.RawQuery = cmp.Or(advertised.RawQuery, named.RawQuery)
	return &endpoint
}

func endpointOf(ctx context.Context, cfg *config.Config) (*url.URL, error) {
	if cfg.CDPURL == "" {
		return usersChrome(cfg)
	}
	named := cfg.CDPURL.URL()
	if strings.HasPrefix(named.Scheme, "ws") {
		return named, nil
	}
	version, err := exchange(ctx, http.MethodGet, named.JoinPath("json/version"), nil)
	if refused, _ := errors.AsType[refusedError](err); refused.status == http.StatusNotFound { // as under chrome://inspect
		if own, _ := usersChrome(cfg); own != nil && own.Port() == named.Port() {
			return through(named, own), nil
		}
	}
	if err != nil {
		return nil, err
	}
	advertised, err := url.Parse(gjson.GetBytes(version, "webSocketDebuggerUrl").Str)
	if err != nil || advertised.Host == "" {
		return nil, fmt.Errorf("%s is no debugging endpoint", named.Host)
	}
	return through(named, advertised), nil
}

// usersChrome reads the file in which Chrome notes its port when remote debugging is on.
func usersChrome(cfg *config.Config) (*url.URL, error) {
	root, profiles := cmp.Or(cfg.Lookup("XDG_CONFIG_HOME"), filepath.Join(cfg.Lookup("HOME"), ".config")), []string{"google-chrome", "chromium"}
	switch runtime.GOOS {
	case "darwin":
		root, profiles = filepath.Join(cfg.Lookup("HOME"), "Library/Application Support"), []string{"Google/Chrome", "Chromium"}
	case "windows":
		root, profiles = cfg.Lookup("LOCALAPPDATA"), []string{"Google/Chrome/User Data", "Chromium/User Data"}
	}
	for _, profile := range profiles {
		note, _ := os.ReadFile(filepath.Join(root, profile, "DevToolsActivePort")) // absent: try the next
		if fields := strings.Fields(string(note)); len(fields) == 2 {
			return url.Parse("ws://127.0.0.1:" + fields[0] + fields[1])
		}
	}
	return nil, errors.New("no Chrome of yours has remote debugging turned on")
}

func (s *socket) read() ([]byte, error) {
	_, data, err := s.conn.Read(context.Background())
	return data, err
}

func (s *socket) write(messages [][]byte) error {
	for _, data := range messages {
		if err := s.conn.Write(context.Background(), websocket.MessageText, data); err != nil {
			return err
		}
	}
	return nil
}

func (s *socket) close() {
	s.closing.Do(func() {
		_ = s.conn.CloseNow()
		if s.release != nil {
			s.release()
		}
	})
}
