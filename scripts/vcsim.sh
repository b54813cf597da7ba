# shellcheck shell=bash
# Builds the tests' front for VMware's vCenter simulator. It is sourced by ./dev, after tools.sh.

# Puts slipway-vcsim on PATH. Without it, the vSphere tests are skipped.
want_vcsim() {
  local sources=${root:?}/executor-service/src/test/go prefix=${tools_directory:?}/vcsim version
  version=$(cat "$sources"/*.go | cksum)
  if [[ $(cat "$prefix/.installed" 2>/dev/null) != "$version" ]]; then
    rm -f "$prefix/.installed"
    want go govmomi
    if ! has_tool go || ! has_tool govmomi; then return 0; fi
    if [[ $(dpkg-query --show --showformat='${Version}' golang-github-vmware-govmomi-dev) != 0.24.* ]]; then
      say "The vCenter simulator takes govmomi 0.24, as in Debian 12, so its tests will be skipped."
      return 0
    fi
    say "Building the vCenter simulator in $prefix."
    # Optimising govmomi's generated code would take longer than the tests do.
    (cd "$sources" && GO111MODULE=off GOPATH=/usr/share/gocode CGO_ENABLED=0 \
      go build -gcflags='github.com/...=-N -l -dwarf=false' -ldflags='-s -w' -o "$prefix/bin/slipway-vcsim" .) ||
      fail "The vCenter simulator could not be built. It takes Go 1.18 or later."
    printf '%s\n' "$version" >"$prefix/.installed"
  fi
  use_installed vcsim
}
