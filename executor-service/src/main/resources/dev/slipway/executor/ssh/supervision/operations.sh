# shellcheck shell=sh
# What an executor can do with a service. Each ends with one of the exit statuses that Verdict.java names.

: "${sv_dir:?}" "${sv_services:?}" "${sv_name:?}" "${sv_owner:?}" "${sv_uid:?}" "${sv_library:?}"

# sv_fact NAME: prints one of the service's small files.
sv_fact() {
  cat "$sv_dir/$1" 2>/dev/null
}

# sv_put NAME TEXT. Where printf is a program, its arguments would show in ps.
sv_put() {
  cat >"$sv_dir/$1.new" <<END && mv -f "$sv_dir/$1.new" "$sv_dir/$1"
$2
END
}

sv_quote() {
  printf "'%s'" "$(printf '%s\n' "$1" | sed "s/'/'\\\\''/g")"
}

# Two objects may have a service of one name, as when one replaces the other. A holder that died is passed over.
sv_lock() {
  sv_lock=$sv_services/.$sv_name.lock
  mkdir -p "$sv_services" || exit "${sv_exit_host:?}"
  sv_process $$
  sv_tries=0 sv_me="$$ ${sv_birth:?} ${sv_boot:?}"
  until (set -C && echo "$sv_me" >"$sv_lock") 2>/dev/null; do
    if sv_lives_in "$sv_lock"; then
      sv_tries=0
    elif [ "$((sv_tries += 1))" -gt 40 ]; then
      echo "Cannot write to $sv_services." && exit "$sv_exit_host"
    elif [ "$((sv_tries % 10))" = 0 ]; then
      rm -f "$sv_lock"
    fi
    sv_nap
  done
  trap 'rm -f "$sv_lock"' EXIT
  trap 'exit 143' HUP INT TERM
}

sv_load() {
  sv_kind=$(sv_fact kind) sv_unit=$(sv_fact unit)
}

sv_is_ours() {
  sv_load
  [ "$(sv_fact owner)" = "$sv_owner" ]
}

sv_halt() {
  case $sv_kind in
    systemd*) sv_unit_stop ;;
    *) sv_script_stop ;;
  esac || exit "${sv_exit_unstoppable:?}"
}

sv_uninstall() {
  sv_halt
  [ -z "$sv_unit" ] || { sv_unit_remove && rm -f "$sv_dir/unit"; } || exit "$sv_exit_host"
}

# Sets sv_state to one of ServiceStatus.State.
sv_find_state() {
  if [ "$sv_kind" = script ]; then
    if sv_lives supervisor; then
      sv_state=restarting
      ! sv_lives process || sv_state=running
    elif [ -e "$sv_dir/wanted" ] && [ -n "${sv_pid?}" ] && [ "$(sv_fact ended)" != 0 ]; then
      sv_state=failed
    else
      sv_state=stopped
    fi
  else
    case $(sv_property ActiveState) in
      active | reloading) sv_state=running ;;
      activating | deactivating) sv_state=restarting ;;
      failed) sv_state=failed ;;
      *) sv_state=stopped ;;
    esac
  fi
  [ ! -e "$sv_dir/failed" ] || sv_state=failed
}

sv_whole_log() {
  cat "$sv_dir/log.1" "$sv_dir/log" 2>/dev/null
}

# Prints the end of what the service has printed since an executor started it, and the last check's complaint.
sv_last_output() {
  sv_whole_log | tail -n 30 | awk '/slipway: starting it$/ { text = ""; next } { text = text $0 "\n" } END { printf "%s", text }'
  [ "${sv_outcome:?}" = died ] || tail -n 10 "$sv_dir/checked" 2>/dev/null
}

# The first mark is for a step that is killed while it waits, and the second for a restart that came in between.
sv_give_up() {
  true >"$sv_dir/failed"
  sv_halt
  true >"$sv_dir/failed"
}

# Starts a service that is stopped. One that does not get ready is stopped again, also if the step is cancelled.
sv_start() {
  rm -f "$sv_dir/ended" "$sv_dir/failed"
  sv_look_before
  sv_note "starting it"
  trap 'trap "" HUP INT TERM; sv_give_up; exit 143' HUP INT TERM
  case $sv_kind in
    systemd*) sv_unit_start ;;
    *) sv_script_start ;;
  esac || { sv_give_up; exit "$sv_exit_host"; }
  sv_await 3
  trap 'exit 143' HUP INT TERM
  [ "${sv_outcome:?}" != ready ] || return 0
  sv_give_up
  sv_last_output
  case $sv_outcome.$(sv_fact ended) in
    died.0) exit "${sv_exit_left:?}" ;;
    died.*) exit "${sv_exit_died:?}" ;;
    taken.*) exit "${sv_exit_taken:?}" ;;
    *) exit "${sv_exit_late:?}" ;;
  esac
}

# Sets sv_choice to the supervisor, and sv_success to the exit status that says what it cannot do.
sv_choose() {
  sv_choice=script sv_success=0
  if ! sv_has_systemd; then
    sv_success=${sv_exit_no_systemd:?}
  elif [ "$sv_uid" = 0 ]; then
    sv_choice=systemd
  elif sv_lingers; then
    sv_choice='systemd-user'
  elif sv_logout_kills; then
    exit "${sv_exit_doomed:?}"
  else
    sv_success=${sv_exit_no_lingering:?}
  fi
}

# The service gets the PATH, the locale and the umask of this login, whoever starts it.
sv_write() {
  sv_put launch "export HOME=$(sv_quote "$HOME") PATH=$(sv_quote "$PATH") USER=$(sv_quote "$(id -un 2>/dev/null)")
export LOGNAME=\"\$USER\" ${LANG:+LANG=$(sv_quote "$LANG")}
umask $sv_umask
cd $(sv_quote "$PWD") && ${sv_enter:?} || exit
${sv_exports?}
exec /bin/sh \"\$1\"" &&
    sv_put command "${sv_text:?}" &&
    sv_put control "sv_dir=$(sv_quote "$sv_dir")
$sv_library
sv_control \"\${1:-}\"" &&
    sv_put policy "${sv_restart:?}" &&
    sv_put kind "$sv_kind" &&
    { [ -p "$sv_dir/pipe" ] || mkfifo "$sv_dir/pipe"; } &&
    { [ "$sv_kind" = script ] || sv_write_unit; } &&
    sv_put digest "${sv_digest:?}"
}

# What can be known to fail is found before a running service is touched.
sv_install() {
  sv_find_tool || exit "${sv_exit_no_tool:?}"
  (eval "$sv_enter") 2>/dev/null || exit "${sv_exit_no_directory:?}"
  sv_lock
  sv_choose
  sv_load
  mkdir -p "$sv_dir" && sv_put owner "$sv_owner" || exit "$sv_exit_host"
  if [ "$sv_kind $(sv_fact digest)" = "$sv_choice $sv_digest" ] && sv_find_state && [ "$sv_state" = running ]; then
    rm -f "$sv_dir/ended"
    sv_await 0
    [ "$sv_outcome" = ready ] || { sv_last_output; exit "${sv_exit_unwell:?}"; }
    echo "The service $sv_name is unchanged, and running."
  else
    rm -f "$sv_dir/digest"
    if [ "$sv_kind" = "$sv_choice" ]; then sv_halt; else sv_uninstall; fi
    sv_kind=$sv_choice
    sv_write || exit "$sv_exit_host"
    sv_start
    echo "The service $sv_name is running."
  fi
  case $sv_kind in
    script) echo "To start it after a reboot, run: sh $(sv_quote "$sv_dir/control") start" ;;
    systemd-user) ! sv_lacks_groups || sv_success=${sv_exit_old_groups:?} ;;
  esac
  exit "$sv_success"
}

sv_remove() {
  sv_is_ours || exit 0
  sv_lock
  sv_is_ours || exit 0
  sv_uninstall
  rm -rf "$sv_dir" || exit "$sv_exit_host"
}

sv_stop() {
  sv_is_ours && sv_lock && sv_is_ours || exit "${sv_exit_absent:?}"
  sv_halt
  rm -f "$sv_dir/failed"
}

sv_restart() {
  sv_is_ours && sv_lock && sv_is_ours || exit "$sv_exit_absent"
  sv_find_tool || exit "$sv_exit_no_tool"
  sv_halt
  sv_start
}

sv_logs() {
  sv_is_ours || exit "$sv_exit_absent"
  sv_whole_log | tail -n "${sv_lines:?}"
}

# Prints the state, the supervisor, the process, the number of restarts, and whether it starts at boot.
sv_status() {
  sv_is_ours || { echo "slipway-status:absent::::" && return; }
  sv_find_state
  if [ "$sv_kind" = script ]; then
    set -- "$(sv_fact restarts)" ''
  else
    set -- "$(sv_property NRestarts)" "$(sv_systemctl is-enabled "${sv_unit##*/}" 2>/dev/null && echo boot)"
    [ "$sv_kind" = systemd ] || [ -e "/var/lib/systemd/linger/$(id -un)" ] || set -- "$1" ''
  fi
  sv_lives process || sv_pid=''
  echo "slipway-status:$sv_state:$sv_kind:$sv_pid:$1:$2"
}

sv_umask=$(umask)
umask 077
