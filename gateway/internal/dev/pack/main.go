// Command pack makes one platform's npm package and MCP bundle of a built binary. GoReleaser runs it for each.
// It also writes what they share: the npm launcher, and a server.json that lists the bundles so far.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"os"
	"strings"

	"browser-gateway/config/home"
)

const (
	product     = "browser-gateway"
	description = "One MCP door to the web that does not bluff"
)

// release is what all of a version's files have in common.
type release struct {
	folder, version string

	// These say where it will be published. Without them, the files name nothing that a registry could serve.
	npmScope, serverName, url string
}

// platform is in Node's words, which npm and MCP bundles share.
type platform struct{ system, processor string }

func (p platform) String() string { return p.system + "-" + p.processor }

func (p platform) program() string {
	if p.system == "win32" {
		return product + ".exe"
	}
	return product
}

func main() {
	var r release
	flag.StringVar(&r.folder, "out", "dist", "where the files go")
	flag.StringVar(&r.version, "version", "", "the release's version")
	flag.StringVar(&r.npmScope, "npm-scope", "", "a scope that you own, such as @example")
	flag.StringVar(&r.serverName, "server-name", "", "the name in the MCP registry, such as com.example/"+product)
	flag.StringVar(&r.url, "url", "", "the folder from which the release's files will be served")
	target := flag.String("target", "", "GOOS_GOARCH")
	flag.Parse()
	system, processor, _ := strings.Cut(strings.NewReplacer("windows", "win32", "amd64", "x64").Replace(*target), "_")
	if r.version == "" || processor == "" || flag.NArg() != 1 {
		log.Fatal("usage: pack -version V -target GOOS_GOARCH BINARY")
	}
	if err := r.pack(context.Background(), platform{system, processor}, flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func (r release) pack(ctx context.Context, p platform, binaryPath string) error {
	binary, binaryErr := os.ReadFile(binaryPath)
	license, licenseErr := os.ReadFile("LICENSE")
	if err := errors.Join(binaryErr, licenseErr); err != nil {
		return err
	}
	unlock, err := home.Lock(ctx, r.folder) // platforms are built side by side
	if err != nil {
		return err
	}
	defer unlock()
	program, terms := file{p.program(), binary, 0o755}, file{"LICENSE", license, 0o644}
	return errors.Join(r.writePlatformPackage(p, program, terms), r.writeLauncher(terms), r.writeBundle(p, program, terms), r.writeServerJSON())
}
