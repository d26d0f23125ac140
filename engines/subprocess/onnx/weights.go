package onnx

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

const maxHeaderBytes = 16 << 20

// Weights is the index of a safetensors file. The runtime reads the numbers from the file itself.
type Weights struct {
	Folder  string // for Open
	file    string
	start   int64
	tensors map[string]struct {
		Type    string   `json:"dtype"`
		Shape   []int64  `json:"shape"`
		Offsets [2]int64 `json:"data_offsets"`
	}
	missing string // the first that was asked for in vain
}

// ReadWeights reads the index of a safetensors file.
func ReadWeights(path string) (*Weights, error) {
	// In Hugging Face's own cache the file is a link, which the runtime will not follow out of its folder.
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var size uint64
	if err := binary.Read(file, binary.LittleEndian, &size); err != nil || size > maxHeaderBytes {
		return nil, fmt.Errorf("%s is not a safetensors file", path)
	}
	w := &Weights{Folder: filepath.Dir(path), file: filepath.Base(path), start: 8 + int64(size)}
	if err := json.NewDecoder(io.LimitReader(file, int64(size))).Decode(&w.tensors); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return w, nil
}

// Has reports whether the file holds a tensor.
func (w *Weights) Has(name string) bool { return w.tensors[name].Type != "" }

// Stored adds a tensor to the graph in the precision that it has on disk.
func (w *Weights) Stored(g *Graph, name string) Value {
	t := w.tensors[name]
	kind, known := map[string]Type{"F32": Float32, "F16": Float16, "BF16": BFloat16}[t.Type]
	if !known && w.missing == "" {
		w.missing = name
	}
	return g.Stored(kind, t.Shape, w.file, w.start+t.Offsets[0], t.Offsets[1]-t.Offsets[0])
}

// Check names the first tensor that was asked for in vain.
func (w *Weights) Check() error {
	if w.missing != "" {
		return fmt.Errorf("its weights lack %s", w.missing)
	}
	return nil
}
