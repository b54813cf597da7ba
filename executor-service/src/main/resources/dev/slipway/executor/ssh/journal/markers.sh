# shellcheck shell=sh
# What the executor's shell and a step's wrapper share: reading and writing the journal.
#
# A marker is an empty file whose name holds the fact, so it appears atomically and needs no room on a full disk.
# Every name here begins with sw_, so that no variable of the login's environment is overwritten.

: "${sw_token:?}" "${sw_boot:?}" "${sw_journal:?}"

# One write, so that it stays whole among a script's output.
sw_say() {
  printf '\001%s%s\n' "$sw_token" "$*" >&4
}

# sw_find DIRECTORY NAME: sets sw_found to what follows "NAME." in a marker.
sw_find() {
  for sw_found in "$1/$2".*; do
    [ -e "$sw_found" ] || return 1
    sw_found=${sw_found#"$1/$2".}
    return 0
  done
}

# sw_process PID: whether it lives. Where there is a /proc, sw_birth tells it from a later process with its number.
# shellcheck disable=SC2034 # the other files read sw_session
sw_process() {
  sw_birth=0 sw_doing='' sw_session=''
  if [ -r /proc/self/stat ]; then
    read -r sw_line 2>/dev/null <"/proc/$1/stat" || return 1
    # shellcheck disable=SC2086 # the fields are to be split
    set -- ${sw_line##*) }
    sw_doing=$1 sw_session=$4 sw_birth=${20}
    [ "$sw_doing" != Z ]
  else
    kill -0 "$1" 2>/dev/null
  fi
}

# sw_own DIRECTORY: names this process as the one that does the step.
sw_own() {
  sw_process $$
  true >"$1/owner.$$.$sw_birth.$sw_boot"
}

# sw_owner DIRECTORY: sets sw_pid, and sw_life to alive, dead, or nothing if the step has no owner.
sw_owner() {
  sw_life=
  sw_find "$1" owner || return 0
  sw_pid=${sw_found%%.*} sw_life=dead
  if sw_process "$sw_pid" && [ "$sw_found" = "$sw_pid.$sw_birth.$sw_boot" ]; then
    sw_life=alive
  fi
}

# sw_report WORD STEP [FACT...]. The owner comes first: once it is dead, the markers are final.
sw_report() {
  sw_entry=$sw_journal/$2
  if [ -d "$sw_entry" ]; then
    sw_owner "$sw_entry"
    set -- "$@" taken $sw_life
    for sw_marker in "$sw_entry"/*; do
      set -- "$@" "${sw_marker##*/}"
    done
    [ ! -s "$sw_entry/output" ] || set -- "$@" printed
  fi
  sw_say "$@"
}

sw_nap() {
  sleep 0.1 2>/dev/null || sleep 1
}
