package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
)

type object = map[string]any

type file struct {
	name string
	data []byte
	mode fs.FileMode
}

func jsonFile(name string, value object) file {
	data, _ := json.MarshalIndent(value, "", "  ") // plain data
	return file{name, append(data, '\n'), 0o644}
}

func publish(path string, data []byte) error {
	return os.WriteFile(path, data, 0o644) //nolint:gosec // a release is public
}

// writeTarball makes what `npm pack` would.
func writeTarball(path string, files ...file) (err error) {
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	archive := tar.NewWriter(zipped)
	for _, f := range files {
		headerErr := archive.WriteHeader(&tar.Header{Name: "package/" + f.name, Mode: int64(f.mode), Size: int64(len(f.data))})
		_, dataErr := archive.Write(f.data)
		err = errors.Join(err, headerErr, dataErr)
	}
	return errors.Join(err, archive.Close(), zipped.Close(), publish(path, out.Bytes()))
}

func writeZip(path string, files ...file) error {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate}
		header.SetMode(f.mode)
		entry, err := archive.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(f.data)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), publish(path, out.Bytes()))
}
