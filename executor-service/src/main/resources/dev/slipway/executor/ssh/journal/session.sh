# shellcheck shell=sh
# The requests that an executor makes of a host. One shell reads them from the SSH channel for a whole batch.
#
# Each answers with one sw_say. What it prints before that is a step's output, or the cause of a failure.

: "${sw_token:?}" "${sw_wrapper:?}"
sw_tail='' sw_stage='' sw_skip='' sw_launched='' sw_child='' sw_setsid_forks=yes sw_terminal=''
sw_password='' sw_scope='' sw_shelter=''

sw_leave() {
  [ -z "$sw_tail" ] || kill -s KILL "$sw_tail"
  sw_unstage
}

sw_unstage() {
  [ -z "$sw_stage" ] || rm -rf "$sw_stage" "$sw_stage".*
  sw_stage=
}

# Sets sw_sums to a fingerprint of what a login reads.
sw_login_files() {
  set --
  for sw_file in /etc/passwd /etc/group /etc/environment /etc/default/locale /etc/locale.conf /etc/login.defs \
    /etc/login.conf /etc/security/limits.conf /etc/security/limits.d/* /etc/security/pam_env.conf \
    /etc/profile /etc/profile.d/* /etc/bash.bashrc /etc/bashrc /etc/zshenv /etc/zsh/zshenv /etc/csh.cshrc \
    /etc/fish/config.fish /etc/ssh/sshrc .profile .bash_profile .bash_login .bashrc .bashrc.d/* .zshenv .cshrc .tcshrc \
    .config/fish/config.fish .config/fish/conf.d/* .pam_environment .ssh/environment .ssh/rc; do
    [ ! -f "$sw_file" ] || set -- "$@" "$sw_file"
  done
  if command -v cksum >/dev/null; then set -- cksum "$@"; else set -- md5sum "$@"; fi
  sw_sums=$(exec "$@" </dev/null 2>/dev/null)
}

# sw_hello DAY [ELEVATED]: root keeps its journal in its own home, where the login's user cannot change it.
sw_hello() {
  trap sw_leave EXIT
  trap exit HUP PIPE TERM
  sw_umask=$(umask)
  umask 077
  [ $# = 1 ] || sw_base=~root/.slipway
  sw_journal=$sw_base/journal sw_staging=$sw_base/staging
  # A container shares the kernel's boot id, but its first process is new whenever it starts.
  sw_process 1
  sw_boot=$sw_boot-${sw_birth:-0}
  if ! cd "$HOME" 2>&1 || ! { { [ -w "$sw_journal" ] && [ -w "$sw_staging" ]; } || mkdir -p "$sw_journal" "$sw_staging" 2>&1; }; then
    sw_say failed
    return
  fi
  if [ ! -e "$sw_base/pruned.$1" ]; then
    sw_prune "$1" </dev/null >/dev/null 2>&1 4>&- &
  fi
  sw_login_files
  sw_sums_at_login=$sw_sums
  set -f
  # shellcheck disable=SC2086 # splitting puts the sums on one line
  sw_say hello "${sw_boot:?}" "$sw_umask" $sw_sums
  set +f
}

# Once a day, forgets the steps that ended over a week ago.
sw_prune() {
  (set -C && true >"$sw_base/pruned.$1") || return
  for sw_file in "$sw_base"/pruned.*; do
    [ "$sw_file" = "$sw_base/pruned.$1" ] || rm -f "$sw_file"
  done
  find "$sw_journal/." "$sw_staging/." ! -name . -prune -mtime +7 | while IFS= read -r sw_file; do
    sw_name=${sw_file##*/}
    sw_owner "$sw_journal/${sw_name%%.*}"
    [ "${sw_life?}" = alive ] || rm -rf "$sw_file"
  done
}

# sw_begin STEP CHECK: starts the staging of a step. Once sw_skip has a reason, the rest of it does nothing.
sw_begin() {
  sw_step=$1 sw_skip=
  if [ -d "$sw_journal/$1" ]; then
    sw_skip=taken
  elif [ -n "$2" ]; then
    sw_login_files
    [ "$sw_sums" = "$sw_sums_at_login" ] || sw_skip=stale
  fi
}

sw_stage_scripts() {
  if [ -z "$sw_skip" ]; then
    sw_stage=$sw_staging/$sw_step.$sw_token
    { [ -d "$sw_journal" ] && [ -d "$sw_staging" ]; } || sw_do mkdir -p "$sw_journal" "$sw_staging"
  fi
}

sw_do() {
  [ -n "$sw_skip" ] || "$@" 2>&1 || sw_skip=failed
}

# sw_put SUFFIX FORMAT: writes a small file with no new process. If that fails, cat says why, where dash says "I/O error".
sw_put() {
  # shellcheck disable=SC2059 # the executor has escaped the bytes as a format
  [ -n "$sw_skip" ] || printf "$2" 2>/dev/null >"$sw_stage$1" || { printf "$2" | cat >"$sw_stage$1"; } 2>&1 || sw_skip=failed
}

# Says why the staging stopped, if it did.
sw_skipped() {
  [ -n "$sw_skip" ] || return 1
  sw_unstage
  sw_say "$sw_skip"
}

# sw_receive SUFFIX SIZE. The executor sends the bytes only after "ready", and nothing more until "received", so
# neither this shell nor head can read too far. After a failure the shell must go: it would take the rest for commands.
sw_receive() {
  ! sw_skipped || return 0
  sw_say ready
  if ! { head -c "$2" >"$sw_stage$1"; } 2>&1; then
    sw_unstage
    sw_say failed
    exit
  fi
  sw_say received
}

# sw_bulk SIZE: takes many requests at once. Bash would read them from a pipe one byte at a time.
sw_bulk() {
  ! sw_skipped || return 0
  sw_say ready
  sw_requests=$(head -c "$1") || exit
  eval "$sw_requests"
  sw_say received
}

# Starts the wrapper in a process group of its own, by whatever the host has. A job started with "&" would have INT and
# QUIT ignored for good, and pass that on to every script and daemon.
sw_detach() {
  # shellcheck disable=SC2086 # the scope is several words, or none
  set -- $sw_scope /bin/sh -c "eval \"\$sw_code\"" slipway-step "$@"
  # The code travels in the environment, where a script's "pkill -f" cannot match it.
  export sw_where="$sw_base" sw_code="
    if [ -z \"\${sw_role-}\" ]; then echo \$\$; exec >/dev/null; fi
    sw_source=\${sw_code-} sw_base=\$sw_where sw_journal=\$sw_where/journal; unset sw_code sw_where
    sw_token=$sw_token sw_boot=$sw_boot sw_options=$sw_options sw_terminal=$sw_terminal sw_shelter=$sw_shelter
    $sw_wrapper"
  if [ -n "$sw_setsid_forks" ]; then
    exec setsid -f "$@"
  elif command -v setsid >/dev/null; then
    # The second one leads a group already, which makes it fork.
    exec setsid setsid "$@"
  elif command -v perl >/dev/null; then
    exec perl -e 'exit if fork; setpgrp; exec @ARGV' "$@"
  fi
  set -m
  "$@" &
}

# A printf that is a program would have the password on its command line.
sw_spawn() {
  exec 2>/dev/null
  if [ -n "$sw_password" ] && [ "$(command -v printf)" = printf ]; then
    printf '%s\n' "$sw_password" | sw_detach "$@"
  else
    exec </dev/null
    sw_detach "$@"
  fi
}

# sw_launch OPTIONS (INTERPRETER OPTION PLACE FLAG)...: OPTIONS is one word, made of "pty", "lines" and "password".
sw_launch() {
  ! sw_skipped || return 0
  sw_options=$1
  shift
  sw_find_shelter </dev/null >/dev/null 2>&1 4>&-
  # The scripts are the wrapper's from here on, whatever becomes of this shell.
  set -- "$sw_step" "$sw_stage" "$sw_umask" "$@"
  sw_stage='' sw_launched=$sw_step
  sw_child=$(sw_spawn "$@")
  if [ -z "$sw_child" ] && [ -n "$sw_setsid_forks" ]; then
    # No wrapper has said its process id, so this host has no "setsid -f".
    sw_setsid_forks=
    sw_child=$(sw_spawn "$@")
  fi
  sw_password=
  sw_say launched
}

# sw_look STEP [OFFSET [EAGER]]: reports on a step. With an offset, its output follows as it comes.
sw_look() {
  sw_file=$sw_journal/$1/output
  if [ $# -gt 1 ] && [ -z "$sw_tail" ] && [ ! -e "$sw_journal/$1/done" ]; then
    if [ -s "$sw_file" ] || { [ $# -gt 2 ] && [ -e "$sw_file" ]; }; then
      tail -c "+$(($2 + 1))" -f "$sw_file" </dev/null 2>/dev/null 4>&- &
      sw_tail=$!
    fi
  fi
  set -- "$1" ${sw_tail:+following}
  if [ "$1" = "$sw_launched" ] && sw_process "$sw_child"; then
    set -- "$@" launching
  fi
  sw_report state "$@"
}

sw_unfollow() {
  if [ -n "$sw_tail" ]; then
    kill -s KILL "$sw_tail"
    wait "$sw_tail"
    sw_tail=
  fi 2>/dev/null
  sw_say ok
}

# sw_read STEP BLOCK_SIZE FIRST COUNT
sw_read() {
  dd if="$sw_journal/$1/output" bs="$2" skip="$3" count="$4" 2>/dev/null
  sw_say ok
}

sw_size() {
  sw_say size "$(($(wc -c 2>/dev/null <"$sw_journal/$1/output") + 0))"
}

# sw_trim STEP HEAD TAIL: frees the disk under the middle of the output, which nobody will read. Offsets stay.
sw_trim() {
  sw_file=$sw_journal/$1/output
  if fallocate --help 2>&1 | grep -q punch-hole; then
    sw_middle=$(($(wc -c <"$sw_file") - $2 - $3))
    [ "$sw_middle" -le 0 ] || fallocate --punch-hole --offset "$2" --length "$sw_middle" "$sw_file"
  fi 2>/dev/null
  sw_say ok
}

# sw_bar STEP REASON: makes sure that a step which has not started never will.
sw_bar() {
  if mkdir "$sw_journal/$1" 2>/dev/null; then
    true >"$sw_journal/$1/stop.$2"
  fi
}

# sw_clean STEP...: removes scripts and output, and keeps the markers.
sw_clean() {
  for sw_step; do
    shift
    set -- "$@" "$sw_journal/$sw_step/output" "$sw_staging/$sw_step".*
    for sw_file in "$sw_journal/$sw_step/reached" "$sw_journal/$sw_step/keyboard" "$sw_journal/$sw_step"/sudo/*; do
      [ ! -e "$sw_file" ] || set -- "$@" "$sw_file"
    done
    if [ -f "$sw_journal/$sw_step/placed" ] && IFS= read -r sw_file <"$sw_journal/$sw_step/placed"; then
      set -- "$@" "$sw_file" "$sw_journal/$sw_step/placed"
    fi
  done
  rm -f "$@" 2>&1
  sw_say ok
}

exec 4>&1
sw_base=$HOME/.slipway
sw_journal=$sw_base/journal
if ! read -r sw_boot 2>/dev/null </proc/sys/kernel/random/boot_id; then
  sw_boot=$({ PATH=$PATH:/sbin:/usr/sbin && { sysctl -n kern.bootsessionuuid || sysctl -n kern.boottime || who -b; }; } 2>/dev/null | cksum)
  sw_boot=${sw_boot%%[!0-9]*}
fi
