# shellcheck shell=sh
# A service as a unit of systemd. sv_kind is "systemd" for a system unit, and "systemd-user" for a user's.

: "${sv_dir:?}" "${sv_name:?}" "${sv_uid:?}" "${sv_machine:?}" "${sv_kind?}" "${sv_restart:?}"

sv_systemctl() {
  if [ "$sv_kind" = systemd ]; then
    systemctl --no-ask-password --quiet "$@"
  else
    XDG_RUNTIME_DIR=/run/user/$sv_uid systemctl --user --no-ask-password --quiet "$@"
  fi
}

# sv_property NAME. Old versions have no --value.
sv_property() {
  sv_systemctl show -p "$1" "${sv_unit##*/}" | sed 's/^[^=]*=//'
}

# Whether the user's own systemd runs from boot to shutdown, or can be made to.
sv_lingers() {
  [ -e "/var/lib/systemd/linger/$(id -un)" ] || loginctl --no-ask-password enable-linger "$sv_uid" >/dev/null 2>&1 || return 1
  sv_since=$(date +%s)
  until XDG_RUNTIME_DIR=/run/user/$sv_uid systemctl --user show-environment >/dev/null 2>&1; do
    [ "$(($(date +%s) - sv_since))" -lt 20 ] || return 1
    sv_nap
  done
}

sv_logind() {
  busctl get-property org.freedesktop.login1 /org/freedesktop/login1 org.freedesktop.login1.Manager "$1" 2>/dev/null
}

# Whether logind ends all that this login has started when it closes.
sv_logout_kills() {
  sv_user=\"$(id -un)\"
  case $(sv_logind KillExcludeUsers) in
    *"$sv_user"*) return 1 ;;
  esac
  case $(sv_logind KillOnlyUsers) in
    *"$sv_user"*) return 0 ;;
    *\"*) return 1 ;;
  esac
  [ "$(sv_logind KillUserProcesses)" = 'b true' ]
}

# A user's systemd keeps the groups that it started with, and gives its services those.
sv_lacks_groups() {
  sv_lives process || return 1
  sv_groups=" $(awk '/^(Gid|Groups):/ { $1 = ""; printf "%s", $0 }' "/proc/${sv_pid:?}/status") "
  for sv_group in $(id -G); do
    case $sv_groups in
      *" $sv_group "*) ;;
      *) return 0 ;;
    esac
  done
  return 1
}

# Sets sv_unit to the unit's file. Another machine that shares the home directory may have the plain name already.
sv_name_unit() {
  if [ "$sv_kind" = systemd ]; then
    sv_unit=/etc/systemd/system/slipway-$sv_name.service
    return
  fi
  mkdir -p "$HOME/.config/systemd/user" || return
  sv_unit=$HOME/.config/systemd/user/slipway-$sv_name.service
  (set -C && echo "ConditionHost=$sv_machine" >"$sv_unit") 2>/dev/null || grep -qx "ConditionHost=$sv_machine" "$sv_unit" ||
    sv_unit=${sv_unit%.service}-$sv_machine.service
}

# Anybody can read a unit, so it holds nothing of the user's but the name.
sv_write_unit() {
  sv_name_unit && printf '%s\n' "$sv_unit" >"$sv_dir/unit" || return
  sv_word=$(printf '%s\n' "$sv_dir/control" | sed 's/[\\"]/\\&/g; s/[%$]/&&/g')
  if [ "$sv_kind" = systemd ]; then
    set -- multi-user.target Wants=network-online.target After=network-online.target
  else
    set -- default.target "ConditionHost=$sv_machine" ''
  fi
  printf '%s\n' '[Unit]' "Description=$sv_name, installed by Slipway" "$2" "$3" StartLimitIntervalSec=0 \
    '[Service]' "ExecStart=/bin/sh \"$sv_word\" unit" "ExecStopPost=-/bin/sh \"$sv_word\" ended" \
    "SyslogIdentifier=$sv_name" "Restart=$sv_restart" RestartSec=2 TimeoutStopSec=10 IgnoreSIGPIPE=no \
    '[Install]' "WantedBy=$1" >"$sv_unit" && chmod 644 "$sv_unit"
}

# Enabling makes systemd read the unit again.
sv_unit_start() {
  (umask 022 && sv_systemctl enable "${sv_unit##*/}") && sv_systemctl start "${sv_unit##*/}"
}

sv_unit_stop() {
  rm -f "$sv_dir/wanted"
  sv_systemctl disable --no-reload "${sv_unit##*/}" 2>/dev/null
  sv_systemctl stop "${sv_unit##*/}" 2>/dev/null
  sv_systemctl reset-failed "${sv_unit##*/}" 2>/dev/null
  # This finds nothing, unless systemd could not be asked.
  sv_end_tree ''
}

sv_unit_remove() {
  rm -f "$sv_unit" || return
  sv_systemctl daemon-reload || true
}
