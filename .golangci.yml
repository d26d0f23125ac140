version: "2"

linters:
  default: standard # errcheck, ineffassign, staticcheck, unused
  disable: [govet] # test.sh runs go vet itself
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - forbidigo
    - gocheckcompilerdirectives
    - gochecknoinits
    - gocognit
    - gocritic
    - intrange
    - nilnesserr
    - nolintlint
    - reassign
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^os\.(Getenv|LookupEnv|Environ|ExpandEnv)$
          msg: config is the only reader of the environment
        - pattern: ^exec\.Command(Context)?$
          msg: engines/subprocess/proc is the one way to run a child
        - pattern: ^(fmt\.Print(f|ln)?|print|println)$
          msg: in mcp mode stdout carries only the protocol
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling # Close, Flush, Remove and printing
    rules:
      - path: _test\.go$
        linters: [bodyclose, errcheck, forbidigo, gocognit]
      - path: ^(config|engines/subprocess/proc)/
        linters: [forbidigo]

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  build-tags: [conformance, grid, hosts, soak]
  allow-parallel-runners: true
