# `just snapshot` builds these into dist/. With a tag, `goreleaser release --clean` publishes them.
version: 2
project_name: browser-gateway

env:
  - CGO_ENABLED=0

before:
  hooks:
    - mkdir -p completions
    - >-
      sh -ec 'for shell in bash zsh fish powershell;
      do go run -trimpath . completion $shell >completions/browser-gateway.$shell; done;
      mv completions/browser-gateway.powershell completions/browser-gateway.ps1'

builds:
  - targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X browser-gateway/gateway.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    hooks:
      # The npm packages, the MCP bundles and server.json. CONTRIBUTING.md explains the three variables.
      post: >-
        go run -trimpath ./gateway/internal/dev/pack -version {{ .Version }} -target {{ .Os }}_{{ .Arch }}
        -npm-scope={{ envOrDefault "NPM_SCOPE" "" }} -server-name={{ envOrDefault "MCP_SERVER_NAME" "" }}
        -url={{ envOrDefault "RELEASE_URL" "" }} "{{ .Path }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files: [LICENSE, README.md, docs/*, completions/*]

nfpms:
  - formats: [deb]
    description: One MCP door to the web that does not bluff
    maintainer: The browser-gateway authors
    license: MIT
    section: web
    # The binary is linked to glibc so that it can load the model's runtime.
    dependencies: [libc6, ca-certificates]
    recommends: [chromium | google-chrome-stable]
    suggests: [tesseract-ocr, nodejs, npm]
    contents:
      - {src: completions/browser-gateway.bash, dst: /usr/share/bash-completion/completions/browser-gateway}
      - {src: completions/browser-gateway.zsh, dst: /usr/share/zsh/vendor-completions/_browser-gateway}
      - {src: completions/browser-gateway.fish, dst: /usr/share/fish/vendor_completions.d/browser-gateway.fish}
      - {src: LICENSE, dst: /usr/share/doc/browser-gateway/copyright}
      - {src: README.md, dst: /usr/share/doc/browser-gateway/README.md}
      - {src: docs, dst: /usr/share/doc/browser-gateway/docs, type: tree}

checksum:
  name_template: checksums.txt
  extra_files: &packed [{glob: dist/*.tgz}, {glob: dist/*.mcpb}, {glob: dist/server.json}]

release:
  draft: true
  extra_files: *packed
