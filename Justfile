# List the recipes
default:
    @just --list

# Build ./browser-gateway
build:
    CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' .

# Put browser-gateway in Go's bin folder
install:
    CGO_ENABLED=0 go install -trimpath -ldflags='-s -w' .

# Take the tour
demo:
    go run . demo

# Run the tests that need only Go
quick:
    go test -short ./...

# Run format tidy vet lint tests; or name some of those, install, quick or cross
test *checks:
    ./test.sh {{checks}}

# Check the format and go.mod, vet and lint
lint:
    ./test.sh format tidy vet lint

# Format the code
fmt:
    gofmt -w .

# Write docs/reference.md and docs/proofs.md
docs:
    go test ./gateway/cli -run TestReference -update-reference
    go test ./gateway/internal/dev/proofs -update

# Make 5,000 calls from 32 callers while child processes are killed (Linux; takes -calls, -callers, -kill-every, -seed)
soak *flags:
    go test -tags soak -count 1 -timeout 1h -v ./gateway/internal/dev/soak {{flags}}

# Run every fuzzer for a while each
fuzz time='20s':
    grep -rHo --include='*_test.go' '^func Fuzz[A-Za-z]*' . | while IFS=': ' read -r file _ name; do go test "$(dirname "$file")" -run '^$' -fuzz "^$name\$" -fuzztime {{time}} || exit; done

# Drive a real Selenium Grid on loopback, and kill a node. Needs Linux, Java, Maven and chromedriver
grid:
    go test -tags grid -count=1 -v -run TestARealGrid ./engines/browser/conformance

# Run the MCP conformance suite against mcp --http. Needs Node 22 or later
conformance:
    go test -tags conformance -count=1 -v -run TestConformance ./gateway/httpserver

# Run the real Claude Code, Codex and Gemini CLI from npm against a scripted model on loopback. Needs Chromium, and Node 22 or later
hosts:
    go test -tags hosts -count=1 -v -run TestRealHosts ./gateway/internal/e2e

# Time the gateway beside its peers (Linux, Chromium and npm; takes -runs, -only, -rows)
bench *flags:
    go run ./gateway/internal/dev/measure speed {{flags}}

# Play MiniWoB++ from text replies, and compare snapshots with the accessibility tree (Chromium and pip; takes -tasks, -seed, -page, -v)
widgets *flags:
    go run ./gateway/internal/dev/measure widgets {{flags}}

# Score a corpus of pages or claims, as docs/measuring.md describes (takes -rules, -sets, -every, -worst)
eval dir *flags:
    go run ./gateway/internal/dev/measure eval {{quote(join(invocation_directory(), dir))}} {{flags}}

# Run the Go benchmarks of the hot paths: extraction, PDFs, signals, claims, redaction, a read and the reply
bench-go pattern='.' *flags:
    go test -p 1 -run '^$' -bench {{quote(pattern)}} -benchmem ./evidence/... ./gates ./engines/fetch ./engines/subprocess/pdf ./gateway {{flags}}

# Build every archive and package of a release into dist/ (GoReleaser 2)
snapshot:
    goreleaser release --snapshot --clean

# Install the last commit from an archive, the npm packages and a clone, not as root, and try each
install-test:
    ./install-test.sh
