# shellcheck shell=sh
# Makes a terminal on the host. One from sshd would go with the connection, and take the script along.

# Sets sw_terminal to the program that can make one.
sw_find_terminal() {
  [ -z "$sw_terminal" ] || return 0
  for sw_terminal in script python3; do
    case $(sw_in_terminal 'test -t 0 && echo usable' </dev/null 2>/dev/null 4>&-) in
      *usable*) return 0 ;;
    esac
  done
  sw_terminal=
  echo 'no terminal'
  return 1
}

# sw_in_terminal CODE: the shell that runs it leads a new session.
sw_in_terminal() (
  export sw_inside="unset sw_inside sw_shell; SHELL=\$sw_shell; $1" sw_shell="${SHELL-}" SHELL=/bin/sh
  if [ "$sw_terminal" = script ]; then
    exec script -qc "eval \"\$sw_inside\"" /dev/null
  fi
  exec python3 -Ic 'import pty, signal, sys; signal.signal(signal.SIGPIPE, signal.SIG_DFL); pty.spawn(sys.argv[1:])' \
    /bin/sh -c "eval \"\$sw_inside\""
)
