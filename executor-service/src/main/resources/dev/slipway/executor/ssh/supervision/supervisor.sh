# shellcheck shell=sh
# Runs a service, keeps its log, and supervises it where systemd does not. It is the rest of the control script.
#
# The service's directory holds:
#   launch, command       what to run, and with which environment
#   log, log.1            its output
#   wanted                there while it ought to run
#   process, supervisor   who runs and who watches
#   ended                 its last exit status
#   failed                there once it has been given up on

: "${sv_dir:?}" "${sv_mark:?}"

sv_note() {
  echo "slipway: $*" >>"$sv_dir/log"
}

# Copies its input to the log, and to its output for systemd's journal. A log file ends soon after 1 MiB. Of the
# standard programs only dd passes on a bounded amount without holding any of it back.
sv_log() {
  cd /
  exec 3>&1
  while :; do
    if [ "$(($(wc -c <"$sv_dir/log") + 0))" -ge 1048576 ]; then
      mv -f "$sv_dir/log" "$sv_dir/log.1"
    fi
    sv_counts=$({ LC_ALL=C dd bs=4096 count=256 2>&4 | tee -a "$sv_dir/log" >&3; } 4>&1)
    case $sv_counts in
      '' | 0+0\ records\ in*) return ;;
    esac
  done 2>/dev/null
}

# Becomes the service. Whoever stops it removes "wanted" and then reads "process", so one of the two sees the other.
sv_run() {
  sv_record process
  [ -e "$sv_dir/wanted" ] || exit 0
  # The logger is deaf from its birth: a service that dies at once has it signalled before it could set a trap.
  (
    trap '' HUP INT PIPE QUIT TERM
    sv_log <"$sv_dir/pipe" &
  )
  exec >"$sv_dir/pipe" 2>&1
  exec /bin/sh "$sv_dir/launch" "$sv_dir/command"
}

# sv_ended HOW
sv_ended() {
  rm -f "$sv_dir/process"
  [ -e "$sv_dir/wanted" ] || return 0
  case $1 in
    [0-9]*) sv_note "it ended with exit status $1" ;;
    *) sv_note "it was ended by signal $1" ;;
  esac
  echo "$1" >"$sv_dir/ended"
}

# sv_apart COMMAND...: runs it to its end in a group of its own, so that its "kill 0" spares the supervisor.
sv_apart() {
  if command -v setsid >/dev/null; then
    SLIPWAY_SERVICE=$sv_mark setsid "$@"
  elif command -v perl >/dev/null; then
    SLIPWAY_SERVICE=$sv_mark perl -e 'setpgrp; exec @ARGV' "$@"
  else
    set -m
    SLIPWAY_SERVICE=$sv_mark "$@" &
    wait $!
  fi
}

# The pause doubles from one second to 30, and begins again after a minute's good running.
sv_supervise() {
  cd /
  sv_record supervisor
  read -r sv_policy <"$sv_dir/policy"
  sv_pause=1 sv_restarts=0
  while [ -e "$sv_dir/wanted" ]; do
    echo "$sv_restarts" >"$sv_dir/restarts"
    sv_began=$(date +%s)
    sv_apart /bin/sh "$sv_dir/control" run
    sv_exit=$?
    sv_end_tree ''
    sv_ended "$sv_exit"
    case $sv_policy.$sv_exit in
      no.* | on-failure.0) return ;;
    esac
    [ "$(($(date +%s) - sv_began))" -lt 60 ] || sv_pause=1
    sv_note "starting it again in ${sv_pause}s"
    sleep "$sv_pause"
    sv_pause=$((sv_pause < 15 ? sv_pause * 2 : 30)) sv_restarts=$((sv_restarts + 1))
  done
}

# A job started with "&" would have INT and QUIT ignored for good, and pass that on to the service.
sv_script_start() {
  true >"$sv_dir/wanted"
  set -- /bin/sh "$sv_dir/control" supervise
  if command -v setsid >/dev/null; then
    # The second one leads a group already, which makes it fork.
    setsid setsid "$@"
  elif command -v perl >/dev/null; then
    perl -MPOSIX -e 'exit if fork; setsid; exec @ARGV' "$@"
  else
    (set -m && { "$@" & })
  fi </dev/null >/dev/null 2>&1
}

sv_script_stop() {
  rm -f "$sv_dir/wanted"
  sv_lives supervisor || sv_pid=''
  sv_end_tree "$sv_pid" && rm -f "$sv_dir/supervisor"
}

# The control script's own arguments. An administrator may call "start" when the host boots.
sv_control() {
  umask 077
  case $1 in
    run) sv_run ;;
    # systemd has decided that it is wanted, perhaps on an administrator's word.
    unit) true >"$sv_dir/wanted" && rm -f "$sv_dir/failed" && sv_run ;;
    ended) sv_ended "${EXIT_STATUS:-0}" ;;
    supervise) sv_supervise ;;
    start) sv_lives supervisor || { sv_script_stop && rm -f "$sv_dir/failed" && sv_script_start; } ;;
    stop) sv_script_stop ;;
    *) echo "Usage: sh $0 start|stop" >&2 && return 2 ;;
  esac
}
