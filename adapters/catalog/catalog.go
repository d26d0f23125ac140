// Package catalog is the engine that lists, describes, runs and checks site adapters.
package catalog

import (
	"embed"
	"errors"
	"io/fs"
	"net/url"
	"slices"
	"strings"
	"sync"

	"browser-gateway/adapters"
	"browser-gateway/adapters/declared"
	"browser-gateway/config/datafile"
	"browser-gateway/engines"
	"browser-gateway/engines/fetch"
	"browser-gateway/engines/pace"
	"browser-gateway/gates"
)

//go:embed sites/*/*.yaml
var sites embed.FS

// Catalog is every adapter. It reads nothing until it is asked, so it costs nothing at start-up.
type Catalog struct {
	gates   *gates.Gates
	own     declared.Source
	sources []adapters.Source // the first that has a name gives it

	builtInPages func() []*declared.Adapter
	schedule     *pace.Schedule
}

// New puts the user's folder first, then the other sources, then what is built in.
func New(open *gates.Gates, client declared.Client, schedule *pace.Schedule, folder string, others ...adapters.Source) *Catalog {
	client.Redactor = open.Redactor
	own, builtIn := declared.Folder(folder, client), declared.BuiltIn(sites, "sites", client)
	sources := slices.Concat([]adapters.Source{own}, others, []adapters.Source{builtIn})
	return &Catalog{open, own, sources, sync.OnceValue(builtIn.Pages), schedule}
}

// For implements fetch.Endpoints.
func (c *Catalog) For(page *url.URL) fetch.Endpoint {
	var seen []string
	for _, adapter := range slices.Concat(c.own.Pages(), c.builtInPages()) {
		name := adapter.Info().Name
		if endpoint := adapter.Endpoint(page); endpoint != nil && !slices.Contains(seen, name) {
			return endpoint
		}
		seen = append(seen, name)
	}
	return nil
}

// names is sorted. A source that cannot be listed is reported, and stops no other.
func (c *Catalog) names(sink engines.Sink) (all []string) {
	for _, source := range c.sources {
		names, err := source.Names()
		if err != nil {
			sink.Note(broken(err).Warning())
		}
		all = append(all, names...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Open finds an adapter, and warns if it hides another of that name.
func (c *Catalog) Open(name string, sink engines.Sink) (adapters.Adapter, error) {
	for i, source := range c.sources {
		adapter, err := source.Open(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, broken(err)
		}
		if slices.ContainsFunc(c.sources[i+1:], func(later adapters.Source) bool {
			_, err := later.Open(name)
			return !errors.Is(err, fs.ErrNotExist)
		}) {
			sink.Note(engines.Errorf(engines.CodeAdapterShadowed, "%s is your own file, and shadows a built-in adapter or another of that name", name).
				Quoting(adapter.Info().File).WithHint("rename the file to have both").Warning())
		}
		return adapter, nil
	}
	return nil, c.unknown(name, sink)
}

// unknown warns of a source that cannot be listed, which may be why the name is not known.
func (c *Catalog) unknown(name string, sink engines.Sink) error {
	names := c.names(sink)
	hint := "leave adapter out to list them all, or give a query to search them"
	if site, _, _ := strings.Cut(name, "/"); ofSite(names, site) != nil {
		names = ofSite(names, site)
		hint = "that site has " + strings.Join(names, ", ")
	}
	return engines.Invalid("there is no adapter %.60q%s", name, engines.DidYouMean(name, names)).WithHint("%s", hint)
}

func ofSite(names []string, site string) (found []string) {
	for _, name := range names {
		if strings.HasPrefix(name, site+"/") {
			found = append(found, name)
		}
	}
	return found
}

func broken(err error) *engines.Error {
	if _, inFile := errors.AsType[*datafile.Error](err); !inFile {
		return engines.AsError(err)
	}
	return engines.Errorf(engines.CodeAdapterBroken, "an adapter's file cannot be used").Wrapping(err).WithHint("correct or remove that file")
}
