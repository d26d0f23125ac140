#!/usr/bin/env bash
# Installs the last commit outside the checkout, from a release archive, the npm packages and a clone,
# as a user who is not root. Each copy must run the demo and serve MCP.
#
# It needs Linux, Go, git, GoReleaser 2, npm and Chromium. Started as root, it goes on as nobody,
# who compiles from nothing unless GOCACHE and GOMODCACHE name folders that nobody can write.
set -euo pipefail

say() { printf '==> [%3ds] %s\n' "$SECONDS" "$*"; }
die() {
	echo "install-test.sh: $*" >&2
	exit 1
}

# ask MESSAGE PATTERN sends a request to the server, and requires that of its reply.
ask() {
	local reply
	echo "$1" >&"${server[1]}"
	read -r -t 60 reply <&"${server[0]}" || die "no reply to $1"
	[[ $reply =~ $2 ]] || die "$1 got $reply"
}

serves_mcp() {
	echo '<p id="sum"></p><script>sum.textContent = "The sum is " + (40 + 2)</script>' >page.html
	coproc server { BROWSER_GATEWAY_FILES_DIR=$PWD browser-gateway mcp; }
	local pid=$! input=${server[1]}
	ask '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}' '"name":"browser-gateway"'
	echo '{"jsonrpc":"2.0","method":"notifications/initialized"}' >&"$input"
	ask '{"jsonrpc":"2.0","id":2,"method":"tools/list"}' '"name":"browser_fetch"'
	ask '{"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"browser_cdp","arguments":{"url":"file://'"$PWD"'/page.html"}}}' 'The sum is 42'
	exec {input}>&-
	wait "$pid"
}

# try FOLDER [BINARY] runs the binary in that folder, with a new home and none of the caller's settings.
# BINARY is what a launcher there leads to.
try() (
	unset "${!BROWSER_GATEWAY_@}" "${!XDG_@}"
	[[ -z $chrome ]] || export BROWSER_GATEWAY_CHROME=$chrome
	HOME=$(mktemp -d "$work/home-XXX") PATH=$1:$PATH
	cd "$HOME"
	[[ $(command -v browser-gateway) == "$1"/* ]] || die "nothing was installed in $1"
	say "trying $(browser-gateway version) as $(id -un)"
	# doctor fails without a browser, where the demo would skip a scene.
	{ browser-gateway doctor && browser-gateway demo --no-install; } >log 2>&1 </dev/null || die "$(cat log)"
	serves_mcp
	browser-gateway setup host cursor >/dev/null
	grep -qF "${2:-$1/browser-gateway}" .cursor/mcp.json || die "the host's entry does not name the installed binary"
)

install_all() {
	local unpacked
	cd "$work"
	git clone -q "file://$work/origin.git" clone
	cd clone
	# The release's own settings, so that the two builds share one compilation.
	say "installing from a clone"
	GOBIN=$work/gobin CGO_ENABLED=0 go install -trimpath .

	say "building the release for this system"
	sed "s/targets: .*/targets: [linux_$(go env GOARCH)]/" .goreleaser.yaml >"$work/goreleaser.yaml"
	goreleaser release --snapshot --config "$work/goreleaser.yaml" >"$work/log" 2>&1 || die "$(cat "$work/log")"
	mkdir "$work/archive"
	tar -xzf dist/*.tar.gz -C "$work/archive"
	unpacked=$(echo "$work"/archive/*)
	[[ $("$unpacked/browser-gateway" version) == *"SNAPSHOT-$(git rev-parse --short HEAD)" ]] || die "the version is not stamped"
	[[ -s $unpacked/completions/browser-gateway.bash ]] || die "the archive has no completions"
	if command -v dpkg-deb >/dev/null; then
		dpkg-deb --extract dist/*.deb "$work/deb"
		cmp "$work/deb/usr/bin/browser-gateway" "$unpacked/browser-gateway"
	fi

	say "installing with npm"
	npm install --global --prefix "$work/npm" --offline --ignore-scripts --no-audit --no-fund --no-update-notifier \
		./dist/browser-gateway.tgz ./dist/browser-gateway-linux-*.tgz >"$work/log" 2>&1 || die "$(cat "$work/log")"
	grep -qF "$(sha256sum dist/*.mcpb | cut -d' ' -f1)" dist/server.json || die "server.json does not list the bundle"

	cd "$work"
	rm -rf clone # so that no copy can lean on the sources
	try "$work/gobin"
	try "$unpacked"
	try "$work/npm/bin" "$work/npm/lib/node_modules/browser-gateway-linux-"
	say passed
}

chrome=${BROWSER_GATEWAY_CHROME:-}
for program in go git goreleaser npm; do
	command -v $program >/dev/null || die "$program is needed on the PATH of $(id -un)"
done
if [[ ${1:-} == --in ]]; then
	work=$2
	install_all
	exit
fi

work=$(mktemp -d)
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT # Go's modules are read-only
git clone -q --bare --no-hardlinks "$(dirname "$0")" "$work/origin.git"
if [[ $(id -u) != 0 ]]; then
	install_all
else
	cp "$0" "$work/test.sh"
	chown -R nobody "$work"
	setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups \
		env -u XDG_CACHE_HOME -u XDG_CONFIG_HOME -u GOPATH HOME="$work" bash "$work/test.sh" --in "$work"
fi
