# shellcheck shell=bash
# Builds the Debian tree in which the tests run real OpenStack services. It is sourced by ./dev, after systemd-image.sh.

# The fixture's settings are those of OpenStack Zed, which this release of Debian has.
openstack_image_release=bookworm
openstack_image_packages=python3-keystone,python3-nova,python3-placement,python3-glance,python3-neutron,iproute2,procps,curl,sqlite3

# These packages hold the commands and paste files. They are only unpacked, since installing them configures daemons.
# shellcheck disable=SC2016 # mmdebstrap's shell fills these in
openstack_image_hook='mkdir -p "$1/opt/openstack" && cd "$1/opt/openstack" &&
  APT_CONFIG=$MMDEBSTRAP_APT_CONFIG apt-get -qq -o APT::Sandbox::User=root download nova-common glance-common glance-api neutron-common &&
  for package in *.deb; do dpkg -x "$package" . && rm "$package" || exit; done'

# Without the tree, the tests that need it are skipped.
want_openstack_image() {
  local image=${tools_directory:?}/openstack release sources draft
  if [[ -e $image/.installed ]]; then return 0; fi
  release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release 2>/dev/null) || true
  if ((EUID != 0)) || ! on_path apt-get || [[ ! -e /etc/debian_version ]]; then
    say "OpenStack's services need root on Debian, so their tests will be skipped."
    return 0
  fi
  want mmdebstrap
  sources=$(debian_sources "$release")
  if [[ -z $sources ]] && apt-get update -qq; then sources=$(debian_sources "$release"); fi
  say "Building a Debian tree with OpenStack in $image."
  mkdir -p "$tools_directory"
  draft=$(mktemp -d "$image.XXXXXX")
  chmod 755 "$draft"
  if [[ -n $sources ]] && on_path mmdebstrap &&
    unshare --mount mmdebstrap --quiet --variant=minbase --dpkgopt=force-unsafe-io \
      "--include=$openstack_image_packages" "--customize-hook=$openstack_image_hook" \
      "$openstack_image_release" "$draft/tree" - <<<"${sources// $release / $openstack_image_release }"; then
    touch "$draft/.installed"
    # Another checkout may have got there first.
    mv -T "$draft" "$image" 2>/dev/null || true
  fi
  rm -rf --one-file-system "$draft"
  [[ -e $image/.installed ]] || say "The tree with OpenStack could not be built, so its tests will be skipped."
}
