package ranker

import (
	"fmt"
	"math"

	"browser-gateway/engines/subprocess/onnx"
)

// The shape of MiniLM.
const (
	width     = 384
	heads     = 12
	headWidth = width / heads
	epsilon   = 1e-12
)

// packedTokens is how many tokens of short texts are run as one, each text seeing only itself. One at a time is several times slower.
const packedTokens = 96

// bert is a loaded MiniLM. Its graph is written here over the publisher's own weights, as that of the entailment model is.
type bert struct {
	session *onnx.Session
	outputs int // numbers for each sequence
}

// graph is a BERT being written.
type graph struct {
	onnx.Graph
	weights *onnx.Weights
	prefix  string
}

// openBERT gives each sequence the sum of its tokens' vectors, or if it classifies, one logit.
func openBERT(runtime, weights string, classifies bool) (*bert, error) {
	w, err := onnx.ReadWeights(weights)
	if err != nil {
		return nil, err
	}
	g, b := &graph{weights: w}, &bert{outputs: width}
	if classifies {
		g.prefix, b.outputs = "bert.", 1
	}
	owners, starts := g.Input("owners", onnx.Int64, 1), g.Input("starts", onnx.Int64, 1)
	x := g.encode(owners)
	if classifies {
		x = g.Op("Tanh", g.exact("pooler.dense", g.Op("Gather", x, starts)))
		g.prefix = ""
		x = g.exact("classifier", x)
	} else {
		x = g.Op("MatMul", g.same(starts, owners), x)
	}
	if err := w.Check(); err != nil {
		return nil, err
	}
	b.session, err = onnx.Open(runtime, g.Finish(x), w.Folder)
	return b, err
}

func (g *graph) stored(name string) onnx.Value { return g.weights.Stored(&g.Graph, g.prefix+name) }

func (g *graph) cast(x onnx.Value, to onnx.Type) onnx.Value {
	return g.OpWith("Cast", onnx.Int("to", int64(to)), x)
}

// same is a matrix with 1 where a member of rows equals one of columns, and 0 elsewhere.
func (g *graph) same(rows, columns onnx.Value) onnx.Value {
	return g.cast(g.Op("Equal", g.Op("Unsqueeze", rows, g.Ints(1)), columns), onnx.Float32)
}

func (g *graph) exact(name string, x onnx.Value) onnx.Value {
	return g.OpWith("Gemm", onnx.Int("transB", 1), x, g.stored(name+".weight"), g.stored(name+".bias"))
}

// linear multiplies in whole numbers, which is far quicker and ranks as well. The runtime rounds the weights once, as it loads.
// They get 7 bits, since with 8 the sums overflow on processors without VNNI.
func (g *graph) linear(name string, x onnx.Value) onnx.Value {
	const largestWeight = 63
	weight := g.Op("Transpose", g.stored(name+".weight"))
	step := g.Op("Div", g.OpWith("ReduceMax", onnx.Int("keepdims", 0), g.Op("Abs", weight), g.Ints(0)), g.Float(largestWeight))
	rounded := g.cast(g.Op("Round", g.Op("Div", weight, step)), onnx.Int8)
	input := g.Ops("DynamicQuantizeLinear", nil, 3, x) // its values, their step, and their zero
	product := g.Op("MatMulInteger", input[0], rounded, input[2], g.cast(g.Float(0), onnx.Int8))
	return g.Op("Add", g.Op("Mul", g.cast(product, onnx.Float32), g.Op("Mul", input[1], step)), g.stored(name+".bias"))
}

func (g *graph) norm(name string, x onnx.Value) onnx.Value {
	return g.OpWith("LayerNormalization", onnx.Real("epsilon", epsilon), x, g.stored(name+".LayerNorm.weight"), g.stored(name+".LayerNorm.bias"))
}

// encode gives a vector for each token. A token's owner is where its sequence starts.
func (g *graph) encode(owners onnx.Value) onnx.Value {
	const unseen = 10_000
	embedded := func(table, input string) onnx.Value {
		return g.Op("Gather", g.stored("embeddings."+table+"_embeddings.weight"), g.Input(input, onnx.Int64, 1))
	}
	x := g.norm("embeddings", g.Op("Sum", embedded("word", "tokens"), embedded("position", "positions"), embedded("token_type", "types")))
	mask := g.Op("Mul", g.Op("Sub", g.same(owners, owners), g.Float(1)), g.Float(unseen))
	for i := 0; g.weights.Has(fmt.Sprintf("%sencoder.layer.%d.output.dense.bias", g.prefix, i)); i++ {
		layer := fmt.Sprintf("encoder.layer.%d.", i)
		x = g.norm(layer+"attention.output", g.Op("Add", x, g.linear(layer+"attention.output.dense", g.attention(layer+"attention.self.", x, mask))))
		x = g.norm(layer+"output", g.Op("Add", x, g.linear(layer+"output.dense", g.Op("Gelu", g.linear(layer+"intermediate.dense", x)))))
	}
	return x
}

func (g *graph) attention(name string, x, mask onnx.Value) onnx.Value {
	byHead := func(part string, order ...int64) onnx.Value {
		return g.OpWith("Transpose", onnx.Order(order...), g.Op("Reshape", g.linear(name+part, x), g.Ints(-1, heads, headWidth)))
	}
	scores := g.Op("Mul", g.Op("MatMul", byHead("query", 1, 0, 2), byHead("key", 1, 2, 0)), g.Float(float32(1/math.Sqrt(headWidth))))
	mixed := g.Op("MatMul", g.Op("Softmax", g.Op("Add", scores, mask)), byHead("value", 1, 0, 2))
	return g.Op("Reshape", g.OpWith("Transpose", onnx.Order(1, 0, 2), mixed), g.Ints(-1, width))
}

// run gives a row of numbers for each sequence.
func (b *bert) run(sequences []sequence) (rows [][]float32, err error) {
	for len(sequences) > 0 {
		var tokens, positions, types, owners, starts []int64
		for ; len(sequences) > 0 && (tokens == nil || len(tokens)+len(sequences[0].tokens) <= packedTokens); sequences = sequences[1:] {
			s, start := sequences[0], int64(len(tokens))
			tokens, starts = append(tokens, s.tokens...), append(starts, start)
			for i := range s.tokens {
				positions, types, owners = append(positions, int64(i)), append(types, int64(min(i/s.second, 1))), append(owners, start)
			}
		}
		input := func(name string, data []int64) onnx.Input {
			return onnx.Input{Name: name, Shape: []int64{int64(len(data))}, Data: data}
		}
		result, err := b.session.Run(len(starts), b.outputs,
			input("tokens", tokens), input("positions", positions), input("types", types), input("owners", owners), input("starts", starts))
		if err != nil {
			return nil, err
		}
		for i := range starts {
			rows = append(rows, result[i*b.outputs:(i+1)*b.outputs])
		}
	}
	return rows, nil
}
