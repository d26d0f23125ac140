// Package daemon is the background process that keeps the command line's sessions live, and the client that reaches it.
// There is one for each home, behind a socket in a folder that only its user can enter. It knows nothing of what a command is.
//
// A connection carries lines of JSON: the process's Status, one request, and then frames until one has an Ending.
package daemon

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"time"

	"browser-gateway/config"
	"browser-gateway/config/home"
)

// CommandName is the hidden command that runs the process.
const CommandName = "daemon"

const (
	socketFile = "socket"
	lockFile   = ".lock"
	logFile    = "log"

	maxSocketPath   = 100 // systems allow 104 to 108 bytes
	maxRequestBytes = 64 << 20

	greetingTimeout   = 3 * time.Second
	startTimeout      = 10 * time.Second
	heartbeatInterval = time.Second
	heartbeatTimeout  = 10 * time.Second
	retryInterval     = 2 * time.Millisecond
)

// Status is how the process greets a client.
type Status struct {
	Build    string
	Pid      int
	Sessions []string
}

// request has one field set. Every build must understand Stop and FreeProfile from any other.
type request struct {
	Command     json.RawMessage `json:",omitempty"`
	FreeProfile string          `json:",omitempty"`
	Stop        bool            `json:",omitempty"`
}

// frame has one field set, or none for a heartbeat.
type frame struct {
	Stdout   []byte  `json:",omitempty"`
	Stderr   []byte  `json:",omitempty"`
	Progress string  `json:",omitempty"`
	End      *Ending `json:",omitempty"`
}

// Ending is how a command ended.
type Ending struct {
	Exit int
	// HandBack asks the client to run the command itself.
	HandBack bool
	// Last says that the process is exiting. The connection closes when it has.
	Last bool
}

// Streams are where a command's output goes. Progress may be nil.
type Streams struct {
	Stdout, Stderr io.Writer
	Progress       func(message string)
}

// LogPath is the file that has the process's own warnings.
func LogPath(cfg *config.Config) string { return home.Daemon.In(cfg.Home, logFile) }

// build tells this program from an upgraded one. It has the trust roots too, which a process reads only once.
func build(cfg *config.Config) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	info, err := os.Stat(self)
	if err != nil {
		return "", err
	}
	return fmt.Sprintln(self, info.Size(), info.ModTime().UnixNano(), cfg.Lookup("SSL_CERT_FILE"), cfg.Lookup("SSL_CERT_DIR")), nil
}

// dial reaches the socket, unless another user could have made it.
func dial(ctx context.Context, folder string) (net.Conn, error) {
	if err := makePrivate(folder); err != nil {
		return nil, err
	}
	address := filepath.Join(folder, socketFile)
	if len(address) > maxSocketPath {
		short, done, err := shortPath(folder)
		if err != nil {
			return nil, err
		}
		defer done()
		address = filepath.Join(short, socketFile)
	}
	return new(net.Dialer).DialContext(ctx, "unix", address)
}

// shortPath is a temporary link to a folder whose path is too long for a socket's address.
func shortPath(folder string) (link string, remove func(), err error) {
	parent, err := os.MkdirTemp(shortTempDir(), "gateway")
	if err != nil {
		return "", nil, err
	}
	link, remove = filepath.Join(parent, "d"), func() { _ = os.RemoveAll(parent) }
	if err := os.Symlink(folder, link); err != nil {
		remove()
		return "", nil, err
	}
	return link, remove, nil
}
