# shellcheck shell=sh
# Hands the SSH channel to a shell of root's, which then takes the same requests as this one.

: "${sw_token:?}"

# sw_elevate OPTION [TERMINAL]: with -S, sudo's prompt is an answer, and sudo reads the password from the channel.
sw_elevate() {
  if [ "$(id -u)" = 0 ]; then
    sw_say root
  elif ! command -v sudo >/dev/null; then
    sw_say missing
  elif [ $# = 1 ]; then
    (sw_sudo_code "$1" && eval "$sw_sudo") 2>&1 4>&-
    # Only after a refusal is it certain that what comes next is a request.
    [ $? = 1 ] || exit
    sw_say refused
  elif sw_find_terminal >/dev/null; then
    (sw_sudo_code "$1" && sw_in_terminal "$sw_sudo <&5 >&4 2>&4") 5<&0 </dev/null >/dev/null 2>&1
    sw_say refused
    exit
  else
    sw_say terminal
  fi
}

sw_sudo_code() {
  umask "${sw_umask:?}"
  sw_prompt=$(printf '\001%spassword\n.' "$sw_token")
  export sw_prompt="${sw_prompt%.}"
  export sw_enter="export \"\$@\"; unset sw_prompt sw_enter; printf '\\001%s\\n' ${sw_token}elevated; /bin/sh 2>/dev/null; exit 0"
  sw_sudo="exec sudo $1 -p \"\$sw_prompt\" /bin/sh -c \"\$sw_enter\" slipway \"HOME=\$HOME\""
  for sw_name in SSH_AUTH_SOCK SLIPWAY_CLOUD_INIT_SECONDS; do
    sw_sudo="$sw_sudo \${$sw_name:+\"$sw_name=\$$sw_name\"}"
  done
}
