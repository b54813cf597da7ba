# shellcheck shell=sh
# Keeps a wrapper out of the login's scope, on a host whose systemd ends all of that at logout.

sw_logout_kills() {
  [ -d /run/systemd/system ] || return 1
  sw_user=${SUDO_USER:-${LOGNAME-}}
  busctl --timeout=5 get-property org.freedesktop.login1 /org/freedesktop/login1 org.freedesktop.login1.Manager \
    KillUserProcesses KillOnlyUsers KillExcludeUsers | {
    read -r sw_all && read -r sw_only && read -r sw_spared || exit
    case $sw_spared in *"\"$sw_user\""*) exit 1 ;; esac
    case $sw_only in
      'as 0') [ "$sw_all" = 'b true' ] && { [ "$sw_user" != root ] || [ "$sw_spared" != 'as 0' ]; } ;;
      *"\"$sw_user\""*) ;;
      *) exit 1 ;;
    esac
  } || return 1
  # Without pam_systemd a login is no session of logind's.
  grep -q '/session-.*\.scope' /proc/self/cgroup
}

# Sets sw_scope to the words that start a command where it survives, and sw_shelter to a marker for the user's sake.
# shellcheck disable=SC2034 # session.sh reads them
sw_find_shelter() {
  sw_scope='' sw_shelter=''
  sw_logout_kills || return 0
  if [ "$(id -u)" = 0 ]; then
    sw_scope='systemd-run --quiet --scope'
  elif [ -e "/var/lib/systemd/linger/$sw_user" ]; then
    sw_scope='systemd-run --quiet --scope --user'
  elif loginctl --no-ask-password enable-linger "$sw_user"; then
    sw_scope='systemd-run --quiet --scope --user' sw_shelter=lingering
  fi
  if [ -z "$sw_scope" ] || ! $sw_scope true; then
    sw_scope='' sw_shelter=mortal
  fi
}
