package engines

import "slices"

// Code names a kind of error or warning. Codes are published.
type Code string

// Status is the one word that says how a call went.
type Status string

// The statuses.
const (
	Succeeded  Status = "succeeded"
	Empty      Status = "empty"
	Pending    Status = "pending"
	Failed     Status = "failed"
	Blocked    Status = "blocked"
	NeedsHuman Status = "needs-human"
	TimedOut   Status = "timeout"
)

// IsError reports whether MCP marks the result as an error.
func (s Status) IsError() bool { return s != Succeeded && s != Empty && s != Pending }

// CodeInfo is what a code means for a result, and its line in the manual.
type CodeInfo struct {
	Code    Code
	Status  Status // Succeeded for a code that only ever warns
	Exit    int
	Meaning string
}

// CodeTable lists codes.
type CodeTable []CodeInfo

// Lookup treats a code that is not in the table as a plain failure.
func (t CodeTable) Lookup(code Code) CodeInfo {
	if at := slices.IndexFunc(t, func(info CodeInfo) bool { return info.Code == code }); at >= 0 {
		return t[at]
	}
	return CodeInfo{Code: code, Status: Failed, Exit: 1}
}

// CommonCodes are those defined below. An engine adds its own in Spec.Codes.
var CommonCodes CodeTable

func define(code Code, status Status, exit int, meaning string) Code {
	CommonCodes = append(CommonCodes, CodeInfo{code, status, exit, meaning})
	return code
}

// Work that came to nothing, or is not over.
var (
	CodeSilentZero = define("silent_zero", Empty, 1, "It ran and produced nothing: an empty page, one that needs JavaScript, no match.")
	CodeNoEffect   = define("no_effect", Empty, 1, "The last action changed nothing.")
	CodePending    = define("pending", Pending, 5, "The work goes on elsewhere. Call again, with the session if there is one.")
)

// Faults in the request.
var (
	CodeInvalidRequest = define("invalid_request", Failed, 2, "An argument is unknown, malformed, over its limit, or not one that the engine supports.")
	CodeInvalidURL     = define("invalid_url", Failed, 2, "A URL is malformed, or its scheme is not supported.")
	CodeInvalidConfig  = define("invalid_config", Failed, 2, "A variable has a bad value. The gateway does not start.")
	CodeCursorExpired  = define("cursor_expired", Failed, 1, "The cursor is unknown or too old.")
)

// Faults of the network or the site.
var (
	CodeHTTPStatus         = define("http_status", Failed, 1, "The server answered with an error status.")
	CodeSoft404            = define("soft_404", Failed, 1, "The status is no error, but a notice that the page is gone or has moved, or the home page, stands in its place.")
	CodeRateLimited        = define("rate_limited", Failed, 1, "The site is limiting requests.")
	CodeHostNotFound       = define("host_not_found", Failed, 1, "The host's name does not resolve.")
	CodeConnectionFailed   = define("connection_failed", Failed, 1, "The connection was refused or could not be made.")
	CodeConnectionLost     = define("connection_lost", Failed, 1, "The reply broke off. What came is kept.")
	CodeTLS                = define("tls_error", Failed, 1, "A bad certificate or TLS handshake.")
	CodeRedirectLoop       = define("redirect_loop", Failed, 1, "Redirects did not end.")
	CodeTooLarge           = define("too_large", Failed, 1, "A reply or file is over its size limit. Its start is kept.")
	CodeTooDeep            = define("too_deep", Failed, 1, "The document is nested too deeply to parse.")
	CodeUnsupportedContent = define("unsupported_content", Failed, 1, "An image, another file with no text, or a format that is not read.")
	CodeFileUnreadable     = define("file_unreadable", Failed, 1, "A local file is missing or cannot be read.")
)

// Faults of our own side.
var (
	CodeBusy              = define("busy", Failed, 1, "The call was queued behind others until its deadline, and never started.")
	CodeCancelled         = define("cancelled", Failed, 1, "The caller cancelled the call.")
	CodeEngineUnavailable = define("engine_unavailable", Failed, 1, "A program that the engine needs is missing or will not start.")
	CodeEngineCrashed     = define("engine_crashed", Failed, 1, "The engine died during the call. The next call gets a new one.")
	CodeEngineFailed      = define("engine_failed", Failed, 1, "The engine reported an error of its own.")
	CodeAdapterDrift      = define("adapter_drift", Failed, 1, "The site's reply no longer has the shape that its adapter declares. It is a warning when only a few records are affected.")
	CodeAdapterBroken     = define("adapter_broken", Failed, 1, "An adapter's file has a fault, at the line given. It is a warning when another adapter was asked for.")
)

// Sessions, and steps that could not be done.
var (
	CodeSessionExpired   = define("session_expired", Failed, 1, "The session is unknown, was closed, or was idle for too long.")
	CodeHistoryAltered   = define("history_altered", Failed, 1, "A stored page or record is missing, or does not match its hash.")
	CodeStaleRef         = define("stale_ref", Failed, 1, "The ref's element is gone, or now shows other data. Nothing was done.")
	CodeTargetMissing    = define("target_missing", Failed, 1, "Nothing shown matches the target, option, tab or dialog.")
	CodeTargetAmbiguous  = define("target_ambiguous", Failed, 1, "Several elements match. The message lists them with their refs.")
	CodeTargetHidden     = define("target_hidden", Failed, 1, "The target exists and is not shown.")
	CodeTargetDisabled   = define("target_disabled", Failed, 1, "The target is disabled or read-only.")
	CodeTargetCovered    = define("target_covered", Failed, 1, "Something lies over the target. The message names it.")
	CodeTargetUnsuitable = define("target_unsuitable", Failed, 1, "The step cannot be done to that kind of element.")
	CodeInputRejected    = define("input_rejected", Failed, 1, "Read back, the field, box or list does not hold what the step put there.")
	CodeDialogOpen       = define("dialog_open", Failed, 1, "An alert, confirm or prompt waits for a dialog step. It is a warning when no step was held up.")
	CodeScriptError      = define("script_error", Failed, 1, "The caller's script threw, or exited with an error.")
)

// Why a task failed, besides a step that could not be done.
var (
	CodeClickNoEffect = define("button_click_no_effect", Failed, 1, "A task's checks failed, and its last action changed nothing.")
	CodeValidation    = define("validation_error", Failed, 1, "A task's checks failed, and the page complains of the input.")
	CodeServerError   = define("server_error", Failed, 1, "The server did not accept a request that a task's steps led to, or a Web-AI site showed an error for its answer.")
	CodeWrongEndState = define("wrong_end_state", Failed, 1, "A task's steps ran, and its checks failed.")
	CodeNotRepeated   = define("not_repeated", Failed, 1, "A retry would have repeated an action that may have reached the server. It shows among a task's retries, and warns of a prompt that was not sent again.")
)

// Refusals.
var (
	CodeGateClosed            = define("gate_closed", Blocked, 3, "The request needs a permission that is off. The hint names the variables.")
	CodeUnsafeActionBlocked   = define("unsafe_action_blocked", Blocked, 3, "The control seems to pay, move money or delete an account, or the task forbids it. It was not used.")
	CodeEgressDenied          = define("egress_denied", Blocked, 3, "The address is private, or the site is off the allowlist.")
	CodeRobotsDisallowed      = define("robots_disallowed", Blocked, 3, "A search found the page, and the site's robots.txt forbids reading it.")
	CodeCapabilityUnsupported = define("capability_unsupported", Blocked, 3, "This engine or browser cannot do that, or not with these permissions. The hint names one that can.")
)

// Walls that only a person can pass, and the deadline.
var (
	CodeChallenge     = define("challenge", NeedsHuman, 3, "The site shows a bot check instead of the page.")
	CodeLoginRequired = define("login_required", NeedsHuman, 3, "The site shows a sign-in form instead of the page.")
	CodeMFA           = define("mfa", NeedsHuman, 3, "The site asks for a second factor.")
	CodePaywall       = define("paywall", NeedsHuman, 3, "The page is for subscribers.")
	CodeConsentWall   = define("consent_wall", NeedsHuman, 3, "The site asks about cookies or the reader's age instead of showing the page.")
	CodeTimeout       = define("timeout", TimedOut, 4, "The deadline passed. Partial content is kept, and unfinished claims are left undecided.")
)

// Warnings.
var (
	CodePartial           = define("partial", Succeeded, 0, "Only part of the work could be done. The message says which part is missing.")
	CodeIncomplete        = define("incomplete", Succeeded, 0, "The main content is partial. The field unread names the rest.")
	CodePoorMatch         = define("poor_match", Succeeded, 0, "The best passages of a site match the question poorly, and may not answer it.")
	CodeAlreadyTrue       = define("already_true", Succeeded, 0, "A check held before the first step, so it proves nothing about the steps.")
	CodeAdapterShadowed   = define("adapter_shadowed", Succeeded, 0, "The adapter is the user's own, and hides another of that name.")
	CodeSectionNotFound   = define("section_not_found", Succeeded, 0, "The URL's fragment names no section, so the page is shown from its top.")
	CodeTextLeftOut       = define("text_left_out", Succeeded, 0, "The main content leaves out much of the page's prose, which view=full shows.")
	CodeOtherSource       = define("other_source", Succeeded, 0, "The content was made from the site's public API, not its page.")
	CodeSubrequestBlocked = define("subrequest_blocked", Succeeded, 0, "The network rules blocked a request that the page made.")
	CodeStillLoading      = define("still_loading", Succeeded, 0, "The page had not finished loading when it was read.")
	CodeThirdPartyReader  = define("third_party_reader", Succeeded, 0, "The text came from a reader service, not from the site.")
	CodeConsoleError      = define("console_error", Succeeded, 0, "The page logged errors during the call.")
	CodePageException     = define("page_exception", Succeeded, 0, "The page's scripts threw during the call.")
	CodeRequestFailed     = define("request_failed", Succeeded, 0, "Requests of the page failed, or got an error status.")
	CodeAPIContent        = define("api_content", Succeeded, 0, "The page showed nothing, so the content is a JSON reply that it asked for.")
	CodeProfileUsed       = define("profile_used", Succeeded, 0, "The page was opened in the user's signed-in profile.")
	CodeStoredPage        = define("stored_page", Succeeded, 0, "The page came from the session's history, not from the site.")
	CodeNotRecorded       = define("not_recorded", Succeeded, 0, "The call could not be added to the session's history, or its trace could not be written.")
	CodeHistoryEvicted    = define("history_evicted", Succeeded, 0, "The store was full, and the longest unused histories were deleted.")
	CodeReplayDiffers     = define("replay_differs", Succeeded, 0, "A replay found other text or other verdicts than were recorded.")
	CodeTabReplaced       = define("tab_replaced", Succeeded, 0, "The session's tab or browser had died, and a new one took its place.")
	CodePageReloaded      = define("page_reloaded", Succeeded, 0, "The session's page was not live, and was opened again from its stored URL and cookies.")
	CodeMocked            = define("mocked", Succeeded, 0, "A mock step was in force, so the page may show what no server sent.")
	CodeNotHonoured       = define("not_honoured", Succeeded, 0, "An argument was accepted and had no effect, as when a search provider has no such filter.")
	CodeEngineReplaced    = define("engine_replaced", Succeeded, 0, "An outside program is missing, and a built-in engine did its job.")
	CodeAimedAtAgent      = define("aimed_at_agent", Succeeded, 0, "The page has text, shown or hidden, that is aimed at an AI agent.")
	CodeRulesOnly         = define("rules_only", Succeeded, 0, "A claim is undecided, and the entailment model for its language is missing or failed.")
	CodeItemSplit         = define("item_split", Succeeded, 0, "An item is larger than max_chars, so its JSON comes in pieces as content.")
	CodeReplyShortened    = define("reply_shortened", Succeeded, 0, "A field other than the content was over its bound, and was shortened.")
)
