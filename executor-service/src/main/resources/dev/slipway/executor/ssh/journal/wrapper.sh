# shellcheck shell=sh
# Runs a step's scripts, detached from the login. It comes after the files whose functions it calls.
#
# Arguments: STEP STAGED UMASK, then INTERPRETER OPTION PLACE FLAG for each script. Script N is in the file STAGED.N.
# Descriptor 4 leads to the executor that launched the step, for as long as that listens.

: "${sw_journal:?}"
sw_step=$1 sw_staged=$2 sw_umask=$3
sw_directory=$sw_journal/$sw_step
shift 3

# sw_script FILE INTERPRETER OPTION PLACE FLAG. Naming the interpreter works where the file system is mounted noexec.
sw_script() {
  if [ -n "$4" ]; then
    printf '%s\n' "$4" >"$sw_directory/placed"
    # The place may be a shared directory, so never write through something that is there.
    { (umask "$sw_umask" && mkdir -p "${4%/*}/") && rm -f "$4" && (set -C && cat "$1" >"$4") && chmod 700 "$4"; } 2>&1 ||
      return 126
  fi
  umask "$sw_umask"
  "$2" ${3:+"$3"} ${5:+"$5"} "${4:-$1}" 2>&1 4>&-
  sw_status=$?
  umask 077
  [ -z "$4" ] || rm -f "$4" "$sw_directory/placed"
  return "$sw_status"
}

# Caught and not ignored, since a script would inherit the latter.
sw_catch_signals() {
  sw_signalled=
  trap 'sw_signalled=yes' HUP INT QUIT TERM
  trap - PIPE
  [ -z "${sw_hangup-}" ] || trap '' HUP
}

sw_scripts() {
  sw_catch_signals
  sw_number=0 sw_status=0
  sw_await_cloud_init
  [ -z "$sw_signalled" ] || return 0
  while [ $# -gt 0 ] && [ "$sw_status" = 0 ]; do
    ! sw_find "$sw_directory" stop || return 0
    sw_number=$((sw_number + 1))
    sw_script "$sw_staged.$sw_number" "$1" "$2" "$3" "$4"
    sw_status=$?
    sw_note_line
    shift 4
  done
  sw_withdraw_password
  sw_record_status
}

# With fail_fast, a script writes down the line of each command that it comes to.
sw_note_line() {
  [ -f "$sw_directory/reached" ] || return 0
  if [ "$sw_status" != 0 ] && read -r sw_reached <"$sw_directory/reached"; then
    true >"$sw_directory/line.$sw_reached"
  fi
  rm -f "$sw_directory/reached"
}

# What a shutdown makes of a script is not the script's answer. A signal to the wrapper too looks like one.
sw_record_status() {
  # That signal may come a moment after the script's.
  case $sw_signalled$sw_status in 129 | 137 | 143) sleep 1 ;; esac
  # systemd also signals what is started while it stops a scope, and the question below must get its answer.
  trap '' HUP TERM
  if [ "$sw_signalled$sw_status" != 0 ] && sw_shutting_down; then
    true >"$sw_directory/shutdown"
  elif [ -z "$sw_signalled" ] || [ "$sw_status" -le 128 ]; then
    true >"$sw_directory/exit.$sw_status.$sw_number"
  fi
}

sw_finish() {
  true >"$sw_directory/done"
  sw_report bell "$sw_step"
}

# The relay sleeps only when the pipe is empty and all that it read is written.
sw_drained() {
  [ -d "$sw_directory" ] || return 0
  sw_find "$sw_directory" relay || return 1
  sw_relay=${sw_found:?}
  { [ -z "${sw_role-}" ] || sw_asleep "$PPID"; } && sw_asleep "$sw_relay"
}

sw_asleep() {
  sw_process "$1" || return 0
  case ${sw_doing:-$(ps -o state= -p "$1")} in
    [SI]*) return 0 ;;
    *) return 1 ;;
  esac
}

# More has been written since the first call than the pipe and the relay can have held, so it is not the scripts'.
sw_flooded() {
  sw_size=$(($(wc -c <"$sw_directory/output") + 0))
  [ "$((sw_size - ${sw_first_size:=$sw_size}))" -gt 2097152 ]
}

# The relay ends by itself, unless the scripts left something running that holds the pipe. Two naps give a
# filter, as in "exec > >(tee log)", time for its last lines.
sw_release() {
  sw_relay='' sw_first_size='' sw_round=0
  until [ -e "$sw_directory/done" ]; do
    if [ "$sw_round" -ge 50 ] || { [ "$sw_round" -ge 1 ] && sw_flooded; } || { [ "$sw_round" -ge 2 ] && sw_drained; }; then
      true >"$sw_directory/released"
      [ -z "$sw_relay" ] || [ -e "$sw_directory/cut" ] || kill -s KILL "$sw_relay"
      sw_finish
      return
    fi
    sw_nap
    sw_round=$((sw_round + 1))
  done
}

# Copies the pipe to the journal. After that it discards, so that what still prints neither blocks nor fills the disk.
sw_record() {
  exec 3<&0
  cat <&3 >>"$sw_directory/output" 4>&- &
  true >"$sw_directory/relay.$!"
  if wait $!; then
    sw_finish
  else
    [ -e "$sw_directory/released" ] || true >"$sw_directory/cut"
    cd / && exec cat >/dev/null 4>&-
  fi
}

if [ -n "${sw_role-}" ]; then
  sw_inside_terminal "$@"
  exit
fi
trap '' HUP PIPE TERM
case ${sw_options?} in *password*) IFS= read -r sw_password ;; esac
exec </dev/null
if ! mkdir "$sw_directory"; then
  rm -f "$sw_staged".*
  [ -d "$sw_directory" ] || sw_say bell "$sw_step" unwritable
  exit
fi
# Whoever stops a step writes its marker and then looks for the owner. The opposite order here means that one of the
# two sees the other.
if ! sw_own "$sw_directory"; then
  sw_say bell "$sw_step" unwritable
  exit
fi
[ -z "${sw_shelter?}" ] || true >"$sw_directory/$sw_shelter"
case $sw_options in *lines*) export SLIPWAY_REACHED="$sw_directory/reached" ;; esac
case $sw_options in *password*) [ -z "$sw_password" ] || sw_offer_password ;; esac
{
  case $sw_options in
    *pty*) sw_catch_signals && sw_enter_terminal "$@" ;;
    *) sw_scripts "$@" ;;
  esac
  trap '' HUP INT PIPE QUIT TERM
  sw_withdraw_password
  exec >/dev/null
  sw_release
} | {
  trap '' INT QUIT
  sw_record
}
