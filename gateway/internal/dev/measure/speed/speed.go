package speed

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"browser-gateway/gateway/internal/dev/measure/rig"
	"browser-gateway/gateway/internal/dev/proctree"
)

// Options narrow a comparison. An empty list means all.
type Options struct {
	Rounds     int
	Only, Rows []string
}

// Compare has the contestants take turns, a different one first in each round, and writes a Markdown table.
func Compare(ctx context.Context, r *rig.Rig, o Options, out io.Writer) error {
	field, rows, err := o.choose()
	if err = errors.Join(err, proctree.AdoptOrphans()); err != nil {
		return err
	}
	a := &arena{Rig: r, site: serve()}
	defer a.site.Close()
	if err := a.prepare(ctx, field); err != nil {
		return err
	}
	t := &table{field: field, rows: rows, rounds: o.Rounds, samples: map[cell][]float64{}}
	for round := range o.Rounds {
		r.Say("round %d of %d", round+1, o.Rounds)
		for turn := range field {
			c := field[(round+turn)%len(field)]
			if err := a.play(ctx, c, t); ctx.Err() != nil {
				return ctx.Err()
			} else if err != nil {
				r.Say("%s: %v", c.name, err)
			}
		}
	}
	return t.write(out)
}

func (o Options) choose() (field []*contestant, rows []string, err error) {
	if o.Rounds < 1 {
		return nil, nil, errors.New("-runs must be at least 1")
	}
	for _, t := range tasks {
		for _, unit := range t.units {
			rows = append(rows, t.row(unit))
		}
	}
	rows, rowErr := among(rows, o.Rows)
	names, nameErr := among(Contestants(), o.Only)
	field = slices.DeleteFunc(contestants(), func(c *contestant) bool { return !slices.Contains(names, c.name) })
	return field, rows, errors.Join(rowErr, nameErr)
}

// among keeps the known names that are wanted, whole or by their first words.
func among(known, wanted []string) ([]string, error) {
	fits := func(name, want string) bool { return strings.HasPrefix(name+"_", want+"_") }
	for _, want := range wanted {
		if !slices.ContainsFunc(known, func(name string) bool { return fits(name, want) }) {
			return nil, fmt.Errorf("%q is none of %s", want, strings.Join(known, ", "))
		}
	}
	return slices.DeleteFunc(known, func(name string) bool {
		return wanted != nil && !slices.ContainsFunc(wanted, func(want string) bool { return fits(name, want) })
	}), nil
}

// play is one contestant's turn.
func (a *arena) play(ctx context.Context, c *contestant, t *table) error {
	attempt := func(s *session, job task) {
		s.err = nil
		if got := job.do(s); s.err == nil {
			t.record(c, job, got)
		} else if ctx.Err() == nil {
			a.Say("%s, %s: %v", c.name, job.name, s.err)
		}
	}
	start, first := tasks[0], tasks[1]
	warm := slices.DeleteFunc(slices.Clone(tasks[2:]), func(job task) bool { return !t.wants(job) || !c.enters(job.name) })
	var err error
	if t.wants(start) {
		err = a.run(ctx, c, true, func(s *session) { attempt(s, start) })
	}
	if err != nil || len(warm) == 0 && !t.wants(first) {
		return err
	}
	return a.run(ctx, c, false, func(s *session) {
		if attempt(s, first); len(warm) == 0 {
			return
		}
		for _, do := range warmUp {
			attempt(s, task{name: "warm-up", do: do})
		}
		for _, job := range warm {
			attempt(s, job)
		}
	})
}
