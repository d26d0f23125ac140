package speed

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"browser-gateway/gateway/internal/dev/measure/rig"
)

type cell struct{ row, contestant string }

// table gathers the figures of the tasks that came out right.
type table struct {
	field   []*contestant
	rows    []string
	rounds  int
	samples map[cell][]float64
}

func (t *table) wants(job task) bool {
	return slices.ContainsFunc(job.units, func(unit string) bool { return slices.Contains(t.rows, job.row(unit)) })
}

func (t *table) record(c *contestant, job task, got figures) {
	for _, unit := range job.units {
		at := cell{job.row(unit), c.name}
		t.samples[at] = append(t.samples[at], got[unit])
	}
}

// write fails if the gateway was ever wrong.
func (t *table) write(out io.Writer) (err error) {
	line := func(cells ...string) { fmt.Fprintf(out, "| %s |\n", strings.Join(cells, " | ")) }
	head := []string{"row", "what"}
	for _, c := range t.field {
		head = append(head, strings.TrimSpace(c.name+" "+c.version))
	}
	line(append(head, "gateway / best peer")...)
	line(append([]string{"---", "---"}, slices.Repeat([]string{"---:"}, len(t.field)+1)...)...)
	for _, job := range tasks {
		for _, unit := range job.units {
			if row := job.row(unit); slices.Contains(t.rows, row) {
				cells, right := t.cells(row, unit)
				if line(append([]string{row, job.what}, cells...)...); !right {
					err = errors.New("the gateway gave a wrong result; the cause is above")
				}
			}
		}
	}
	return err
}

// cells gives no figure to a contestant that was wrong in any round.
func (t *table) cells(row, unit string) (cells []string, gatewayRight bool) {
	own, best, decimals := 0.0, math.Inf(1), 0
	if unit == "ms" || unit == "mb" {
		decimals = 1
	}
	gatewayRight = true
	for _, c := range t.field {
		samples := t.samples[cell{row, c.name}]
		if !c.enters(row) {
			cells = append(cells, "-")
			continue
		} else if len(samples) < t.rounds {
			cells, gatewayRight = append(cells, "wrong"), gatewayRight && c.name != ours
			continue
		}
		median := rig.Median(samples)
		if cells = append(cells, fmt.Sprintf("%.*f", decimals, median)); c.name == ours {
			own = median
		} else {
			best = min(best, median)
		}
	}
	if own == 0 || math.IsInf(best, 1) {
		return append(cells, "-"), gatewayRight
	}
	return append(cells, fmt.Sprintf("%.2f", own/best)), gatewayRight
}
