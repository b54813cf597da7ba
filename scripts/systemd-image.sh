# shellcheck shell=bash
# Builds the Debian tree that the tests boot as a host with real systemd. It is sourced by ./dev, after tools.sh.

systemd_image_packages=systemd,systemd-sysv,systemd-container,dbus,dbus-user-session,libpam-systemd,polkitd,openssh-server,sudo,iproute2,procps,python3

# Prints the lines of sources.list by which this machine gets its own release of Debian.
debian_sources() {
  # shellcheck disable=SC2016 # apt fills these in
  apt-get indextargets --format 'deb $(REPO_URI) $(CODENAME) $(COMPONENT)' \
    'Created-By: Packages' 'Origin: Debian' "Codename: $1" 'Component: main' | sort -u
}

# Without the tree, the tests that need it are skipped.
want_systemd_image() {
  local image=${tools_directory:?}/systemd-host release sources draft
  if [[ -e $image/.installed ]]; then return 0; fi
  release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release 2>/dev/null) || true
  if ((EUID != 0)) || ! on_path apt-get || [[ ! -e /etc/debian_version ]]; then
    say "A host with systemd needs root on Debian, so its tests will be skipped."
    return 0
  fi
  want mmdebstrap
  sources=$(debian_sources "$release")
  if [[ -z $sources ]] && apt-get update -qq; then sources=$(debian_sources "$release"); fi
  say "Building a Debian host with systemd in $image."
  mkdir -p "$tools_directory"
  draft=$(mktemp -d "$image.XXXXXX")
  chmod 755 "$draft"
  if [[ -n $sources ]] && on_path mmdebstrap &&
    unshare --mount mmdebstrap --quiet --variant=minbase "--include=$systemd_image_packages" \
      "$release" "$draft/tree" - <<<"$sources"; then
    touch "$draft/.installed"
    # Another checkout may have got there first.
    mv -T "$draft" "$image" 2>/dev/null || true
  fi
  rm -rf --one-file-system "$draft"
  [[ -e $image/.installed ]] || say "The host with systemd could not be built, so its tests will be skipped."
}
