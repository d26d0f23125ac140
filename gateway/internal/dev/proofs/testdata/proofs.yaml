# The rows of docs/proofs.md, by area. Read a test before you name it here.
#   what: the capability. Or each: site or vendor, for a row for each that the product lists.
#   real, stand_in or documentation: exactly one, which says what the tests run against.
#   tests: each as folder.TestName, or TestName alone for one in gateway/internal/e2e.

Serving:
  - what: "MCP over stdio: the tool `browser`, and every other tool's listing and reply"
    real: the official TypeScript SDK's client
    tests: TestTypeScriptClientCallsEveryTool
  - what: MCP over HTTP, in four protocol versions; tokens, limits, metrics, shutdown
    real: the official Go SDK's client, with no TLS or proxy in front
    tests:
      - gateway/httpserver.TestEveryProtocolVersionCallsAndCancels
      - gateway/httpserver.TestOneCallerCannotReachAnothers
      - gateway/httpserver.TestRequestsAreScreened
      - gateway/httpserver.TestShutdownAnswersTheCallsUnderWay
  - what: Conformance to MCP over HTTP
    real: the MCP project's suite, in the scenarios that apply
    tests: gateway/httpserver.TestConformance
  - what: Reading, acting, screenshots and cursors in a host, with the entry that `setup host` writes
    real: Claude Code, Codex and Gemini CLI, with a scripted model
    tests: TestRealHostsReadActSeeAndLoseNothing
  - what: The command line
    real: the program, run by scripts
    tests: gateway/cli.TestScripts
  - what: Cuts and cursors
    real: the gateway alone
    tests: gateway.TestCursorsGiveNoGapAndNoRepeat
  - what: Deadlines, and no browser left behind
    real: a stalled socket; Chromium under a killed gateway
    tests:
      - gateway.TestTheDeadlineClosesTheSocket
      - TestTheBrowserDiesWithAKilledGateway
  - what: Load, with browsers, drivers, workers and plugins killed
    real: Chromium, Playwright and the model, with a plugin written here
    tests: gateway/internal/dev/soak.TestSoak
  - what: Stored sessions and traces under a kill, and two gateways on one home
    real: the program, killed while it writes
    tests: TestTwoGatewaysKilledWhileWritingDamageNothing
  - what: Stored sessions on a full disk
    stand_in: a limit on the size of files
    tests: TestAWriteThatRunsOutOfRoomDamagesNothing
  - what: The `tb_` tools of touch-browser
    real: Chromium; their arguments and fields are from that project's source, and none of its clients was run
    tests:
      - TestTouchToolsWalkASession
      - TestAProgramForTouchBrowserFindsItsFields
  - what: "`unified_browser_operator`"
    stand_in: the outside programs' stand-ins
    tests: TestOperatorReachesEachEngine

Reading:
  - what: "`browser_fetch`: plain HTTP, compression, the cache, a site's own Markdown"
    real: local HTTP servers
    tests:
      - engines/fetch.TestBrotliAndZstd
      - engines/fetch.TestTheCacheIsAlwaysRevalidated
      - engines/fetch.TestASitesOwnMarkdown
  - what: Files and stdin
    real: the program, run by scripts
    tests: gateway/cli.TestScripts
  - what: Main content, and formats other than HTML
    real: documents written here
    tests:
      - evidence/extract.TestGolden
      - evidence/extract.TestFormatsReadAlikeUnderAnyContentType
  - what: PDF
    real: PDFium, on files written here and printed by Chromium
    tests:
      - engines/subprocess/pdf.TestFiles
      - engines/subprocess/pdf.TestStructure
      - TestAPDFAsChromiumPrintsIt
      - TestAClaimCitesItsPage
  - what: Office files and books
    real: files from LibreOffice, Pandoc and Excelize
    tests:
      - evidence/extract.TestFilesOfRealPrograms
      - evidence/extract.TestAWorkbookHasEverySheetAndPlainDates
  - what: Records, over pages, buttons and scrolling
    real: AG Grid, and local pages in Chromium
    tests:
      - engines/browser/conformance.TestTheRecordsOfAGridThatDrawsOnlyWhatIsInSight
      - TestRecordsFollowScriptsInABrowser
  - what: Searching one site
    real: the ranking models, and local pages
    tests:
      - TestASiteIsSearchedThroughWhatItPublishes
      - TestTheModelsFindWhatSharesNoWord
  - what: "Reading through the public APIs of GitHub, Lobsters, Hacker News, Wikipedia, arXiv, Bluesky, Mastodon, Stack Exchange, DEV, X and V2EX"
    documentation: written replies
    tests: adapters/catalog.TestEveryBuiltInPassesItsCases
  - what: "The fallback `tls`: Chrome's handshake"
    stand_in: a TLS server that inspects the hello; no vendor's bot check
    tests: engines/fetch.TestImpersonationPassesASiteThatInspectsTheHello
  - what: "The fallback `reader`: a third-party service"
    stand_in: a local reader
    tests: engines/fetch.TestTheReader
  - what: The fallback `browser`, and the APIs that a page calls
    real: Chromium
    tests:
      - TestRenderReadsWhatScriptsBring
      - TestBrowserWaitsOutAChallengeAndListsAPIs
  - what: The fallback `firefox`
    real: Firefox, on a challenge written here
    tests: TestFirefoxPassesWhereChromiumIsChallenged
  - what: The fallback `profile`
    real: Chromium
    tests: TestProfileIsUsedOnlyBehindItsGate
  - what: The fallback `person`, and `login`
    stand_in: a scripted person, and Chromium run without its window
    tests:
      - TestHandleResumesOnceAPersonHasPassedElsewhere
      - gateway/mcpserver.TestWindowOpensOnlyWhenTheUserAgrees
      - TestLoginLeavesAProfileThatIsSignedIn
  - what: Telling challenges, sign-ins and paywalls from pages
    documentation: written pages
    tests: evidence/signals.TestWallOf

Evidence:
  - what: "`browser_verify`: verdicts by rules"
    real: model-labelled claims on pages written here
    tests: evidence/claims.TestRulesAloneKeepTheirFloor
  - what: Verdicts by the entailment model
    real: the default model in ONNX Runtime, and stored results of its reference code
    tests:
      - engines/subprocess/nli.TestTheModelAgreesWithTheReference
      - evidence/claims.TestTheBaseModelKeepsItsFloor
      - gateway.TestTheModelDecidesParaphraseAndNoMore
  - what: The large and multilingual models
    stand_in: models that give set answers; the real ones run only for the figures in performance.md
    tests:
      - evidence/claims.TestSpareTimeGoesToTheLeastSure
      - evidence/claims.TestOtherLanguagesGoToTheMultilingualModelOrSaySo
  - what: A second verifier
    stand_in: a program that gives a set verdict
    tests: TestASecondVerifierAmendsVerdictsButGrantsNoReuse
  - what: The audit of an answer
    real: local sources
    tests: gateway.TestAuditChecksEachSentenceAgainstItsOwnSource
  - what: "`browser_session`: history, synthesis, replay"
    real: the gateway alone
    tests:
      - TestAReadIsRecordedAndItsPageServesLaterCalls
      - TestSynthesisMergesByStatement
      - TestLiveReplaySaysWhatChanged
  - what: A page's policy
    real: pages written here
    tests: gateway.TestPolicy

Driving:
  - what: "`browser_cdp` and `browser_playwright`: snapshots, steps and their effects"
    real: Chromium, through both drivers
    tests:
      - engines/browser/conformance.TestASnapshotShowsWhatAPersonSees
      - engines/browser/conformance.TestAClickSaysWhatItDid
      - engines/browser/conformance.TestPointerSteps
      - engines/browser/conformance.TestKeyboardSteps
      - engines/browser/conformance.TestObservingSteps
  - what: Tabs, dialogs, uploads, downloads and captures
    real: Chromium, through both drivers
    tests:
      - engines/browser/conformance.TestHistoryTabsAndDialogs
      - engines/browser/conformance.TestFilesComeAndGo
  - what: Applications that others wrote
    real: Swagger UI and Django's admin, in Chromium, through both drivers
    tests: engines/browser/conformance.TestApplicationsFromElsewhere
  - what: Dead and live buttons under a page's monitors
    real: Sentry's session replay, zone.js and core-js, through both drivers
    tests: engines/browser/conformance.TestAnEffectIsTheControlsAndNotABystanders
  - what: Requests in full, the console, `inspect`, `clipboard`, `mock` and networks
    real: Chromium on both drivers, with pages of our own and esbuild's source maps
    tests:
      - engines/browser/conformance.TestARequestShowsWhatWasSent
      - engines/browser/conformance.TestTheConsoleWritesMessagesOutAndMapsStacks
      - engines/browser/conformance.TestInspectAndClipboard
      - engines/browser/conformance.TestMocksAndNetworks
  - what: "`HEADER_NAME`, a URL's credentials, and `login --import`"
    real: Chromium, with servers and saved states of our own
    tests:
      - engines/browser/conformance.TestAHeaderGoesOnlyToItsOwnHosts
      - engines/browser/conformance.TestBasicAuthentication
      - TestAnImportedSignInServesEveryCommand
  - what: "`session export`"
    real: a page of our own, replayed; Django's admin, exported only
    tests: engines/browser/conformance.TestAnExportedSessionChecksItself
  - what: Live sessions at the command line
    real: the program and Chromium, killed, stopped, upgraded and left idle
    tests:
      - TestASessionStaysLiveUntilItIsClosed
      - TestASessionComesBackFromItsStore
      - TestAnUpgradeReplacesTheBackgroundProcess
      - TestEachCommandHasItsOwnRights
  - what: The skill
    documentation: the hosts' folders; its commands run in a real shell
    tests: TestEveryCommandOfTheSkillWorks
  - what: Widgets, judged by their own change events, and sabotaged copies of them
    real: MUI, React Aria, Radix, react-select, AG Grid, Monaco, CodeMirror 5 and 6, Quill and jQuery UI, through both drivers
    tests: engines/browser/conformance.TestTheWidgetsOfRealLibraries
  - what: Pages that lie about their origin, or replace the built-ins
    real: Chromium, through both drivers; Firefox, less poisoned prototypes
    tests:
      - engines/browser/conformance.TestAPageCannotSayWhereItIs
      - engines/browser/conformance.TestAPageThatMeddlesWithBuiltInsGivesTheSameResults
      - engines/browser/conformance.TestAPageThatReplacesGlobalsGivesTheSameResultsInFirefox
  - what: Named profiles
    real: Chromium, through both drivers
    tests: engines/browser/conformance.TestANamedProfileLastsAndHasOneUser
  - what: Firefox through Playwright
    real: the system's Firefox, on some of the steps
    tests: TestStockFirefox
  - what: WebKit, and Playwright's own Firefox
    documentation: never run; only the error for a missing one is tested
    tests: TestWhatIsMissingIsNamedWithItsCure
  - what: Python scripts
    real: Python's Playwright and Chromium
    tests: TestOrdinaryScriptsDriveTheSystemsChromium

Remote browsers:
  - what: "`CDP_URL`, and the user's own browser"
    real: a running Chromium
    tests: engines/browser/conformance.TestAttachingToARunningBrowser
  - what: A Chrome that was opened up at `chrome://inspect`
    stand_in: a server that answers 404, and a written `DevToolsActivePort`
    tests: engines/browser/cdp.TestAChromeOpenedFromItsInspectPageIsFoundByItsFile
  - what: "`PLAYWRIGHT_URL`"
    real: Playwright's `run-server`
    tests: engines/browser/conformance.TestAPlaywrightServerLendsItsBrowsers
  - what: "`GRID_URL`, with a password"
    stand_in: a hub in front of real browsers
    tests: engines/browser/conformance.TestAGridLendsItsBrowsers
  - what: "`GRID_URL`, and the loss of a node"
    real: Selenium Grid with two nodes
    tests: engines/browser/conformance.TestARealGridLosesANode

Tasks:
  - what: "`browser_task`: goals, checks, `forbid` and retries"
    real: Chromium
    tests:
      - TestContracts
      - TestTheDemoScenariosOnBothDrivers
  - what: No success on a broken application
    real: Chromium, through both drivers, on a shop with seeded faults
    tests: TestABrokenAppGetsNoFalseSuccess
  - what: Traces
    real: Chromium
    tests: TestEveryRunLeavesATrace

Vision:
  - what: "`see=` by OCR"
    real: Tesseract and Chromium
    tests: TestOCRClicksTheLabelOrNothing
  - what: "`see=` by a Florence-2 service"
    stand_in: a service that gives set boxes
    tests: TestAFlorenceStandInIsAskedFirst

Permissions:
  - what: Permissions and secrets
    real: Chromium, through both drivers
    tests:
      - engines/browser/conformance.TestClosedGatesStopEveryWayIn
      - engines/browser/conformance.TestTheRiskGuardJudgesTheActionHoweverItIsReached
      - gateway.TestASecretCannotBeSeenOrProbed
  - what: The network rules and `DOMAINS`
    real: local servers, and Chromium, through both drivers
    tests:
      - gateway.TestEveryHopPassesTheGuard
      - engines/browser/conformance.TestTheGuardHoldsInsideThePage
      - engines/browser/conformance.TestDomainsConfineNavigation
  - what: The user's HTTP or SOCKS proxy
    stand_in: proxies written here
    tests:
      - gates.TestUsersHTTPProxy
      - gates.TestUsersSOCKSProxy

Outside programs:
  - what: "`browser_pinchtab`"
    stand_in: a program written from PinchTab's source
    tests: TestPinchTabIsCheckedAndNotBelieved
  - what: PinchTab's commands in the built-in engine
    real: Chromium
    tests: TestTheBuiltInEngineStandsInForPinchTab
  - what: "`browser_bb`"
    stand_in: a program written from bb-browser's source
    tests: TestBB
  - what: "`browser_reach`"
    stand_in: a program written from Agent Reach's source
    tests: TestReach
  - what: Plugins
    real: Playwright's MCP server, and the example plugin
    tests:
      - TestPlaywrightMCP
      - TestTheExamplePlugin

Search:
  - what: "`browser_search` through searx"
    real: searx, over a local corpus
    tests: TestAQuestionGetsACitedVerdictFromARealSearx
  - what: Through SearXNG
    documentation: written replies; it shares its adapter with searx
    tests: TestSearXNGWithoutJSONIsReadAsHTML
  - what: Through DuckDuckGo, Brave, Bing and Google
    documentation: written pages
    tests: adapters/catalog.TestEveryBuiltInPassesItsCases
  - what: Through Brave's Search API, Tavily and Exa
    documentation: written replies
    tests:
      - adapters/catalog.TestEveryBuiltInPassesItsCases
      - TestASearchAPIGoesFirstOnceItHasAKey
  - what: Pacing, rests, and results for another query
    stand_in: local providers
    tests:
      - TestARefusalRestsAProviderForLaterCommandsToo
      - TestResultsForAnotherQueryAreAProvidersFailure
  - what: Falling back from provider to provider, and to Chromium
    stand_in: local providers
    tests:
      - TestProvidersFallBackAndSayWhy
      - TestAResultPageClimbsToChromiumAndKeepsItsCookies
  - what: "Deep search: `robots.txt`, passages and the ledger"
    real: local pages
    tests:
      - TestOnlyPagesThatWereReadAreEvidence
      - TestASlowPageHoldsUpNothing
  - what: Asking Web-AI what stays open
    stand_in: an imitation of ChatGPT, in Chromium
    tests: TestAnEscalatedAnswerCountsOnlyWhereItsSourceBearsItOut

Web-AI:
  - what: "`browser_webai`: query, send, poll, stop and follow-ups"
    stand_in: imitations of the three sites, in Chromium
    tests:
      - TestEachVendorAnswersInMarkdownAndFollowsUp
      - TestSendPollStatusSessionsAndForget
      - TestStopKeepsWhatThereIs
  - each: vendor
    stand_in: an imitation of the site, in Chromium; each model and each capability once
    tests: TestEveryDeclaredModelAndCapabilityWorks
  - what: The selectors of the live sites
    documentation: imitations built from the same descriptions, and redesigns of those
    tests:
      - TestRedesignedSitesStillAnswer
      - TestEachOfChatGPTsPagesAndPickers
  - what: One send, and an answer that outlives the gateway
    stand_in: an imitation of ChatGPT
    tests:
      - TestAPromptIsNeverSentTwice
      - TestAnAnswerSurvivesAKilledGateway
  - what: In an attached browser
    stand_in: an imitation of ChatGPT, in a real Chromium
    tests: TestAnAttachedBrowserIsUsedAndLeftRunning
  - what: Context packages, artifacts and the source audit
    stand_in: imitations of ChatGPT and Gemini
    tests:
      - TestContextGoesInlineOrUploadedWithoutSecretsOrLinks
      - TestArtifactsAreSavedAndZipPathsChecked
      - TestAuditChecksTheAnswerAgainstItsSources
  - what: Sign-ins, challenges, limits, changed pages and `doctor`
    stand_in: imitations of the three sites, in Chromium
    tests:
      - TestEachObstacleHasItsOwnError
      - TestABreakingChangeIsDriftUntilAVendorFileMendsIt
      - TestDoctorAndStatusLookAtTheLivePage

Runway:
  - what: "`browser_runway`: selectors, status, open, preflight and poll"
    stand_in: a local page built from agbrowse's selectors, in Chromium
    tests:
      - TestEveryCommandReadsAndNoControlFires
      - TestWallsAndDriftHaveTheirOwnStatuses
  - what: No means to click or type
    real: the package's own interface and imports
    tests: TestThePackageHasNoMeansToAct

Adapters:
  - what: "`browser_adapter`: your own adapters, and list, describe, check and test"
    real: a local API
    tests:
      - TestFourDifferentAnswers
      - TestTheCatalogHelpsWithNames
  - what: bb-sites files
    stand_in: files and a site written here, in Chromium
    tests: TestFilesRunInChromium
  - each: site
    documentation: written replies
    tests: adapters/catalog.TestEveryBuiltInPassesItsCases

Installing:
  - what: "`setup` of Chromium"
    stand_in: scripts for apt and dnf, and a local download server
    tests:
      - gateway/setup.TestPackageManagerComesFirst
      - gateway/setup.TestDownloadsOnceWhenThePackageManagerFails
  - what: Adding the gateway to the other MCP hosts
    documentation: settings files written here
    tests: gateway/setup/hosts.TestAddingThenRemovingGivesTheFileBack
  - what: "`doctor` and `demo`"
    real: Chromium
    tests:
      - gateway/cli.TestDoctorPassesHereAndKeepsValuesToItself
      - gateway/cli.TestDemoShowsEverySceneWhateverTheSettings
  - what: macOS and Windows
    documentation: compiled, and only the Windows binary was run, once, under Wine; the test has only their hosts' paths
    tests: gateway/setup/hosts.TestFilesOnEachSystem
