package engines

import (
	"slices"
	"sync"

	"browser-gateway/evidence/page"
	"browser-gateway/gates/budget"
)

// Output is all that a job has reported.
type Output struct {
	Page     *page.Page
	Location Location
	Session  Session
	Parts    []Part
	Steps    []Step
	Files    []File
	Attempts []Attempt
	APIs     APIs
	Warnings []Warning
	Reports  []Report
	Contract *Contract
	SignedIn bool
}

// Note is anything that a job reports besides its page.
type Note interface{ addTo(*Output) }

// Location is where a request ended up, known even when no page came of it.
type Location struct {
	URL        string
	HTTPStatus int
}

// Attempt is one try at getting a page.
type Attempt struct {
	Rung    string `json:"rung"`
	Outcome string `json:"outcome"`
	Millis  int64  `json:"ms"`
}

// Session is the handle by which later calls can carry on.
type Session string

// Step is what one step did. Its value is left out, since it may be a password.
type Step struct {
	Do     string `json:"do"`
	Target string `json:"target,omitempty"`
	Effect string `json:"effect,omitempty"` // empty when the call ended before that was known
	Detail string `json:"detail,omitempty"` // it may hold the page's words

	Vision *Sighting `json:"vision,omitempty"`
	Retry  int       `json:"retry,omitempty"` // which of a task's retries it belongs to

	// Echo says that the reply has the detail elsewhere too.
	Echo bool `json:"-"`

	Trace StepTrace `json:"-"`
}

// File is a file that a job has saved.
type File struct {
	Path  string `json:"path"`
	Type  string `json:"type"`
	Bytes int64  `json:"bytes"`
	Image *Image `json:"-"` // for the model to see
}

// Image is a picture that is small enough for any host.
type Image struct {
	Type string
	Data []byte
}

// Warning is a problem that did not stop the work.
type Warning Error

// Part is one of several pages that a call reads. Its own job reports to Collector.
type Part struct {
	URL       string
	Collector *Collector
}

// SignedIn says that the page came from the user's own profile, so its record stays behind that gate.
type SignedIn struct{}

// Progress tells a waiting caller what is being done. It is not kept.
type Progress string

// Start is a long page as far as Request.StartChars. The reply may go with that and the notes so far,
// while the job goes on to the whole page, which begins with the same text.
type Start struct{ Page *page.Page }

func (l Location) addTo(o *Output) { o.Location = l }
func (a Attempt) addTo(o *Output)  { o.Attempts = append(o.Attempts, a) }
func (p Part) addTo(o *Output)     { o.Parts = append(o.Parts, p) }
func (s Session) addTo(o *Output)  { o.Session = s }
func (s Step) addTo(o *Output)     { o.Steps = append(o.Steps, s) }
func (f File) addTo(o *Output)     { o.Files = append(o.Files, f) }
func (SignedIn) addTo(o *Output)   { o.SignedIn = true }
func (Progress) addTo(*Output)     {}
func (Start) addTo(*Output)        {}

func (w Warning) addTo(o *Output) {
	if !slices.Contains(o.Warnings, w) {
		o.Warnings = append(o.Warnings, w)
	}
}

// Collector is the Sink that keeps things. Its zero value is ready.
type Collector struct {
	// OnProgress, if set, gets each Progress note.
	OnProgress func(string)

	// Starts, if set and with room, gets the output as it stands at a Start note.
	Starts chan<- Output

	// Trace says that the call will leave a trace.
	Trace bool

	// Lease is what Memory gives.
	Lease *budget.Lease

	mu       sync.Mutex
	output   Output
	err      error
	finished bool
}

// Page implements Sink.
func (c *Collector) Page(p *page.Page) {
	c.Lease.Set(p.Size())
	c.mu.Lock()
	defer c.mu.Unlock()
	c.output.Page = p
}

// Note implements Sink.
func (c *Collector) Note(note Note) {
	if progress, ok := note.(Progress); ok && c.OnProgress != nil {
		c.OnProgress(string(progress))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	note.addTo(&c.output)
	if start, ok := note.(Start); ok {
		output := c.output
		output.Page = start.Page
		select {
		case c.Starts <- output:
		default:
		}
	}
}

// Report implements Sink.
func (c *Collector) Report(report Report) {
	c.mu.Lock()
	defer c.mu.Unlock()
	reports := slices.Clone(c.output.Reports) // an earlier Result may still be read
	if at := slices.IndexFunc(reports, func(old Report) bool { return old.Key() == report.Key() }); at >= 0 {
		reports[at] = report
	} else {
		reports = append(reports, report)
	}
	c.output.Reports = reports
}

// Memory implements Sink.
func (c *Collector) Memory() *budget.Lease { return c.Lease }

// Tracing implements Sink.
func (c *Collector) Tracing() bool { return c.Trace }

// Finish records how the job ended; only the first word counts. Parts that a
// failed job left unfinished end as it did.
func (c *Collector) Finish(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.finished {
		return
	}
	c.err, c.finished = err, true
	if err != nil {
		for _, part := range c.output.Parts {
			part.Collector.Finish(err)
		}
	}
}

// Result is what has come so far, and the job's error. A job that has not finished has timed out.
func (c *Collector) Result() (Output, *Error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.finished {
		return c.output, Timeout()
	}
	return c.output, AsError(c.err)
}
