package setup

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"browser-gateway/engines/subprocess/nli"
)

// installRuntime takes the library from Microsoft's npm package, whose hash npm checks.
func (in *Installer) installRuntime(ctx context.Context, library string) error {
	if err := in.ensureNode(ctx, "model"); err != nil {
		return err
	}
	staging, err := os.MkdirTemp("", "onnxruntime-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	err = in.run(ctx, "npm", "pack", "--loglevel=error", "--pack-destination", staging, "onnxruntime-node@"+nli.RuntimeVersion)
	if err == nil {
		err = unpackRuntime(filepath.Join(staging, "onnxruntime-node-"+nli.RuntimeVersion+".tgz"), library)
	}
	if err != nil {
		return unavailable("ONNX Runtime could not be installed: %v", err).WithHint("try again, or put the library at %s yourself", library)
	}
	return nil
}

func unpackRuntime(archive, library string) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	platform := strings.NewReplacer("windows", "win32", "amd64", "x64").Replace("/" + runtime.GOOS + "/" + runtime.GOARCH)
	for entries := tar.NewReader(unzipped); ; {
		entry, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return fmt.Errorf("its package has no build for %s", platform[1:])
		} else if err != nil {
			return err
		}
		stem, _, _ := strings.Cut(strings.TrimPrefix(path.Base(entry.Name), "lib"), ".")
		if stem == "onnxruntime" && entry.Typeflag == tar.TypeReg && strings.HasSuffix(path.Dir(entry.Name), platform) {
			return writeWhole(library, entries, func() error { return nil })
		}
	}
}
