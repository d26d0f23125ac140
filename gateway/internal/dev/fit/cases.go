package main

import (
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"

	"browser-gateway/evidence/claims"
	"browser-gateway/evidence/extract"
	"browser-gateway/evidence/page"
)

const folds = 5

type example struct {
	Set, Claim, Label, HTML, Page string

	read *page.Page
	fold int // the same for all the claims on a page
}

// judged is an example with its outcome.
type judged struct {
	*example
	claims.Outcome
}

func (j judged) holds() bool { return j.Label == "supported" }

func load(ctx context.Context, paths []string, pages string, most int) (all []*example, err error) {
	for _, path := range paths {
		err := unzipped(path, func(lines io.Reader) error {
			for decoder, n := json.NewDecoder(lines), 0; decoder.More() && n < most; n++ {
				e := new(example)
				if err := decoder.Decode(e); err != nil {
					return err
				}
				if err := e.open(ctx, pages); err != nil {
					return err
				}
				all = append(all, e)
			}
			return nil
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return all, nil
}

func (e *example) open(ctx context.Context, pages string) (err error) {
	body := []byte(e.HTML)
	if e.Page != "" {
		err = unzipped(filepath.Join(pages, e.Page), func(from io.Reader) (err error) {
			body, err = io.ReadAll(from)
			return err
		})
	}
	if err == nil {
		e.fold = int(crc32.ChecksumIEEE(body) % folds)
		e.read, err = extract.Page(ctx, extract.Input{ContentType: "text/html; charset=utf-8", Body: body})
	}
	return err
}

func unzipped(path string, use func(io.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	content, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	return use(content)
}
