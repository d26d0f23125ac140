package claims

import (
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"browser-gateway/evidence/claims/exact"
	"browser-gateway/evidence/claims/passages"
)

// Verdict is what a page says about a claim.
type Verdict string

// The four verdicts.
const (
	Supported     Verdict = "evidence-supported"
	Contradicted  Verdict = "contradicted"
	Insufficient  Verdict = "insufficient-evidence"
	NeedsBrowsing Verdict = "needs-more-browsing"
)

// The confidence bands of a supported claim.
const (
	bandHigh   = "high"
	bandMedium = "medium"
	bandReview = "review"
)

// The judges. Those that are models go by the names that setup installs them by.
const (
	byRules        = "rules"
	byTable        = "table"
	byBase         = "model"
	byLarge        = "model-large"
	byMultilingual = "model-multilingual"
)

// Outcome is the verdict on one claim, with its grounds.
type Outcome struct {
	ClaimID           string  `json:"claimId"`
	Statement         string  `json:"statement"`
	Verdict           Verdict `json:"verdict"`
	ConfidenceBand    string  `json:"confidenceBand,omitempty"`
	ReviewRecommended bool    `json:"reviewRecommended"`
	ReuseAllowed      bool    `json:"reuseAllowed"`
	Judge             string  `json:"judge,omitempty"` // that decided; empty if the claim was not checked

	PrimarySupportSnippet *Snippet  `json:"primarySupportSnippet,omitempty"`
	SupportSnippets       []Snippet `json:"supportSnippets,omitempty"`

	// VerificationVerdict is what the operator's second verifier said.
	VerificationVerdict string `json:"verificationVerdict,omitempty"`

	// VerdictExplanation holds no prose from the page, so it may be shown as trusted.
	VerdictExplanation string `json:"verdictExplanation,omitempty"`
	// NextActionHint may hold addresses that the page links to.
	NextActionHint string    `json:"nextActionHint,omitempty"`
	MatchSignals   []Signal  `json:"matchSignals,omitempty"`
	Citation       *Citation `json:"citation,omitempty"`

	// ModelError is why the model could not be asked about a claim that the rules left undecided.
	ModelError error `json:"-"`
}

// Snippet is a quote from the page. Table cells are joined by " | ", and "…" marks an elision.
type Snippet struct {
	Snippet   string `json:"snippet"`
	StableRef string `json:"stableRef"`
}

// Signal says how one quoted block compares with the claim.
type Signal struct {
	StableRef      string  `json:"stableRef"`
	BlockKind      string  `json:"blockKind"`
	ExactSupport   bool    `json:"exactSupport"`
	LexicalOverlap float64 `json:"lexicalOverlap"`
	Guard          string  `json:"guard,omitempty"` // the check that lowered the verdict or its band
}

// Citation identifies the bytes that a verdict was reached on.
type Citation struct {
	URL         string    `json:"url,omitempty"`
	RetrievedAt time.Time `json:"retrievedAt,omitzero"`
	SHA256      string    `json:"sha256"`
	Link        string    `json:"link,omitempty"` // opens the page with the quote highlighted
}

// Abstain gives every statement the verdict Insufficient, for a page that could not be read.
func Abstain(statements []string, why, next string) []Outcome {
	if first, size := utf8.DecodeRuneInString(next); size > 0 { // an error's hint is not yet a sentence
		next = string(unicode.ToUpper(first)) + strings.TrimSuffix(next[size:], ".") + "."
	}
	outcomes := make([]Outcome, len(statements))
	for i, statement := range statements {
		outcomes[i] = Outcome{
			ClaimID:            "c" + strconv.Itoa(i+1),
			Statement:          statement,
			Verdict:            Insufficient,
			ReviewRecommended:  true,
			VerdictExplanation: why,
			NextActionHint:     next,
		}
	}
	return outcomes
}

// finding is a verdict before it is put into words.
type finding struct {
	verdict  Verdict
	band     string
	judge    string
	guard    exact.Guard
	why      string // its explanation, where the rest does not give one
	verbatim bool
	quotes   []*passages.Passage // the deciding one first
}

// Nearest returns the passages that an abstention shows, for the caller to judge by. They are no evidence.
func (o *Outcome) Nearest() []Snippet {
	if o.Verdict == Supported || o.Verdict == Contradicted {
		return nil
	}
	return o.SupportSnippets
}
