# shellcheck shell=sh
# Finds and ends a service's processes. It is the first part of the service's control script.
#
# Every name here begins with sv_, so that no variable of the login's environment is overwritten.

: "${sv_dir:?}"

sv_nap() {
  sleep 0.1 2>/dev/null || sleep 1
}

# sv_process PID: whether it lives. Sets sv_birth, which tells it from a later process with its number.
sv_process() {
  if [ -r /proc/self/stat ]; then
    read -r sv_line 2>/dev/null <"/proc/$1/stat" || return 1
    # shellcheck disable=SC2086 # the fields are to be split
    set -- ${sv_line##*) }
    sv_birth=${20}
    [ "$1" != Z ]
  else
    sv_birth=$(LC_ALL=C TZ=UTC ps -o lstart= -p "$1" | tr -d ' ')
    [ -n "$sv_birth" ]
  fi
}

# sv_record NAME: names this process in a file of the service.
sv_record() {
  sv_process $$
  echo "$$ $sv_birth $sv_boot" >"$sv_dir/$1"
}

sv_lives() {
  sv_lives_in "$sv_dir/$1"
}

# sv_lives_in FILE: whether the recorded process does. Sets sv_pid, unless the number may now be a stranger's.
sv_lives_in() {
  sv_pid=''
  read -r sv_was sv_born sv_then 2>/dev/null <"$1" && [ "$sv_then" = "$sv_boot" ] || return 1
  if sv_process "$sv_was"; then
    [ "$sv_birth" = "$sv_born" ] && sv_pid=$sv_was
  else
    sv_pid=$sv_was
    return 1
  fi
}

# Prints each living process with its parent and its session, or its group where ps knows no sessions.
sv_table() {
  if [ -r /proc/self/stat ]; then
    cat /proc/[0-9]*/stat 2>/dev/null | awk '{ pid = $1; sub(/.*\) /, "") } $1 != "Z" { print pid, $2, $4, $3 }'
  else
    ps -A -o pid= -o ppid= -o pgid= -o state= | awk '$4 !~ /^Z/ { print $1, $2, $3, $3 }'
  fi
}

# sv_family PID...: prints those processes, the sessions and groups that they lead, and all their descendants.
sv_family() {
  sv_table | awk -v roots="$*" '
    BEGIN { for (n = split(roots, list, " "); n > 0; n--) root[list[n]] = 1 }
    { parent[$1] = $2; if ($1 in root || $3 in root || $4 in root) member[$1] = 1 }
    END {
      for (pid in parent) {
        up = pid
        for (depth = 0; depth < 1000 && up in parent && !(up in member); depth++) up = parent[up]
        if (up in member) print pid
      }
    }'
}

# Prints the service's processes. One that has left both its parent and its session still has the mark.
sv_tree() {
  sv_lives process
  sv_family "$@" "$sv_pid" "$(grep -l "SLIPWAY_SERVICE=$sv_mark" /proc/[0-9]*/environ 2>/dev/null | tr -cs 0-9 ' ')"
}

# sv_end_tree [PID]: asks the service's processes to end, and kills them after ten seconds.
# shellcheck disable=SC2086 # the lists are to be split
sv_end_tree() {
  sv_left=$(sv_tree "$@") sv_asked=$(date +%s)
  [ -z "$sv_left" ] || kill -s TERM $sv_left 2>/dev/null
  while [ -n "$sv_left" ]; do
    sv_waited=$(($(date +%s) - sv_asked))
    [ "$sv_waited" -le 30 ] || return 1
    [ "$sv_waited" -le 10 ] || kill -s KILL $sv_left 2>/dev/null
    sv_nap
    sv_left=$(sv_tree $sv_left)
  done
  rm -f "$sv_dir/process"
}

# A container shares the kernel's boot id, but its first process is new whenever it starts.
sv_birth=0
sv_process 1
sv_boot=$(cat /proc/sys/kernel/random/boot_id 2>/dev/null)-$sv_birth
# The mark is a pattern for itself, since BusyBox's "grep -F" does not look past a NUL.
sv_mark=$(printf %s "$sv_dir" | LC_ALL=C tr -c 'A-Za-z0-9/._-' _ | tr . ,):
