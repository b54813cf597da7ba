# shellcheck shell=sh
# Finds the service's directory on this host. It comes before all the other files.

: "${sv_name:?}"

sv_has_systemd() {
  [ -d /run/systemd/system ] && [ "${SLIPWAY_SUPERVISOR:-}" != script ] && command -v systemctl >/dev/null
}

# Tells apart machines that share a home directory. A host's name and address will not do, since they change.
sv_machine=$({ grep . /etc/machine-id || awk '{ print substr($2, length($2) - 31) }' /etc/ssh/ssh_host_ed25519_key.pub; } 2>/dev/null | tr -cd A-Za-z0-9)
sv_place=${sv_machine:=host}
# Servers on a machine's loopback addresses stand in for as many hosts.
# shellcheck disable=SC2086 # the fields are to be split
set -- ${SSH_CONNECTION:-}
if ! sv_has_systemd; then
  case ${3:-}:${4:-} in
    127.0.0.1:22) ;;
    127.*) sv_place=$sv_place-$3-$4 ;;
  esac
fi

sv_uid=$(id -u)
# Root must run nothing from a directory that another user can write to.
if [ "$sv_uid" = 0 ] && [ -z "$(find "$HOME/." -prune -user 0)" ]; then
  HOME=~root
fi
if [ "$sv_uid" = 0 ] && sv_has_systemd; then
  sv_services=/var/lib/slipway/services
else
  sv_services=$HOME/.slipway/services/$sv_place
fi
# shellcheck disable=SC2034 # the other files read it
sv_dir=$sv_services/$sv_name
