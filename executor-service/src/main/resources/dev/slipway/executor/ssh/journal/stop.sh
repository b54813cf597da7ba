# shellcheck shell=sh
# The requests that concern a step's processes.

: "${sw_journal:?}"

# Prints a process and its descendants, for a host that could not give the wrapper a group.
sw_family() {
  ps -A -o pid= -o ppid= | awk -v root="$1" '
    { parent[$1] = $2 }
    END { for (pid in parent) { for (up = pid; up > 1 && up != root; up = parent[up]); if (up == root) print pid } }'
}

# Prints the groups in a session, as kill takes them. Programs such as timeout make one of their own.
sw_groups() {
  cat /proc/[0-9]*/stat | awk -v session="$1" '{ sub(/.*\) /, "") } $4 == session && !seen[$3]++ { print "-" $3 }'
}

sw_aim() {
  sw_targets=-$1
  if sw_signal 0; then
    sw_targets=$(sw_groups "$1")
    sw_targets=${sw_targets:--$1}
  else
    sw_targets=$(sw_family "$1")
  fi
}

sw_signal() {
  sw_reached=1
  for sw_target in $sw_targets; do
    ! kill "-$1" "$sw_target" 2>/dev/null || sw_reached=0
  done
  return "$sw_reached"
}

# sw_stop STEP REASON TENTHS: ends a step's processes, unless its scripts have ended already.
sw_stop() {
  sw_bar "$1" "$2"
  ! sw_find "$sw_journal/$1" exit || sw_find "$sw_journal/$1" stop || return 0
  sw_owner "$sw_journal/$1"
  [ "${sw_life?}" != dead ] || return 0
  sw_find "$sw_journal/$1" stop || true >"$sw_journal/$1/stop.$2"
  sw_owner "$sw_journal/$1"
  [ "$sw_life" = alive ] || return 0
  sw_aim "${sw_pid:?}"
  sw_inner=
  ! sw_find "$sw_journal/$1" session || sw_inner=${sw_found:?}
  [ -z "$sw_inner" ] || sw_targets="$sw_targets -$sw_inner $(sw_groups "$sw_inner")"
  sw_signal TERM
  sw_round=0
  while sw_signal 0 && [ "$sw_round" -lt "$3" ]; do
    sw_nap
    sw_round=$((sw_round + 1))
  done
  ! sw_signal 0 || sw_targets="$sw_targets $(sw_groups "$sw_pid") ${sw_inner:+$(sw_groups "$sw_inner")}"
  sw_signal KILL
}

# sw_running STEP: names the processes of a step that have no child, as NUMBER:NAME. Arguments could hold a secret.
sw_running() {
  sw_owner "$sw_journal/$1"
  sw_find "$sw_journal/$1" relay
  sw_relay=${sw_found?}
  sw_owner_pid=${sw_pid-}
  ! sw_find "$sw_journal/$1" session || sw_pid=$sw_found
  sw_say running "$(cat /proc/[0-9]*/stat 2>/dev/null | awk -v session="${sw_pid-}" -v owner="$sw_owner_pid" -v relay="$sw_relay" '
    { pid = $1; name = $0; sub(/^[^(]*\(/, "", name); sub(/\) [^)]*$/, "", name); gsub(/[^!-~]/, "_", name); sub(/.*\) /, "") }
    $4 == session && pid != owner && pid != relay && $2 != owner { names[pid] = name; busy[$2] = 1 }
    END { for (pid in names) if (!(pid in busy) && shown++ < 5) printf "%s:%s ", pid, names[pid] }')"
}
