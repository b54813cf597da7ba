# shellcheck shell=sh
# The wrapper's part in giving scripts a terminal. Their session is the terminal's, and is named in the journal.

# Starts the wrapper's code again inside a terminal, with the same arguments.
sw_enter_terminal() {
  sw_count=0 sw_words='' sw_names=''
  for sw_word in "${sw_step:?}" "${sw_staged:?}" "${sw_umask:?}" "$@"; do
    sw_count=$((sw_count + 1))
    export "sw_word_$sw_count=$sw_word"
    sw_words="$sw_words \"\$sw_word_$sw_count\"" sw_names="$sw_names sw_word_$sw_count"
  done
  export sw_where="${sw_base:?}"
  # The keyboard never types and never closes, since its end would arrive as a character.
  mkfifo "${sw_directory:?}/keyboard" 2>&1 || return
  sw_in_terminal "set -- $sw_words; unset $sw_names; sw_role=inside; ${sw_source:?}" <>"$sw_directory/keyboard" 2>&1
}

sw_inside_terminal() {
  true >"$sw_directory/session.$$"
  rm -f "$sw_directory/keyboard"
  # A read ends at once, as at the end of a file, and line ends stay as they are written.
  stty -echo -opost -icanon min 0 time 0 rows 40 cols 200
  export TERM="${TERM:-dumb}" PAGER="${PAGER:-cat}"
  # shellcheck disable=SC2034 # wrapper.sh reads it
  [ -r /proc/self/stat ] || sw_hangup=ignored
  sw_scripts "$@" 2>/dev/null
  exec 5<&0 </dev/null >/dev/null 2>&1
  sw_terminal_in_use || return 0
  # The end of this shell would hang up on what the scripts left running.
  sw_release
  trap - HUP TERM
  exec 4>&-
  cd / || return
  while sleep 10 && sw_terminal_in_use; do :; done
}

# shellcheck disable=SC3013 # every shell of a host with /proc has -ef
sw_terminal_in_use() {
  for sw_other in /proc/[0-9]*; do
    case ${sw_other#/proc/} in "$$" | "$PPID") continue ;; esac
    sw_process "${sw_other#/proc/}" || continue
    if [ "${sw_session-}" = $$ ] || [ "$sw_other/fd/1" -ef /proc/$$/fd/5 ] || [ "$sw_other/fd/2" -ef /proc/$$/fd/5 ]; then
      return 0
    fi
  done
  return 1
}
