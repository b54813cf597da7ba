# shellcheck shell=sh
# Gives the password to a script's own sudo. It stays in the wrapper's memory, and travels only through pipes.

# Puts a sudo first on the PATH that makes the real one ask the wrapper.
sw_offer_password() {
  sw_desk=${sw_directory:?}/sudo
  sw_real=$(command -v sudo) && mkdir "$sw_desk" && mkfifo "$sw_desk/requests" || return 0
  # shellcheck disable=SC2016 # these are programs
  printf '%s\n' '#!/bin/sh' \
    'skip=; for word; do case $skip$word in' \
    '-[CDghpRrTtUu]) skip=value ;; value*) skip= ;;' \
    '--stdin | -S* | -[!-]*S*) exec "$SLIPWAY_SUDO" "$@" ;; -*) ;; *) break ;;' \
    'esac; done' \
    'SUDO_ASKPASS=${SUDO_ASKPASS:-${0%/*}/askpass} exec "$SLIPWAY_SUDO" -A "$@"' >"$sw_desk/sudo"
  # shellcheck disable=SC2016
  printf '%s\n' '#!/bin/sh' \
    'cd "${0%/*}" && [ -p requests ] && mkfifo -m 600 "reply.$$" || exit' \
    'exec 5<>"reply.$$"; echo $$ 1<>requests; head -n 1 <&5; rm -f "reply.$$"' >"$sw_desk/askpass"
  chmod 700 "$sw_desk/sudo" "$sw_desk/askpass"
  export SLIPWAY_SUDO="$sw_real" PATH="$sw_desk:$PATH"
  {
    sw_serve_password 4>&- &
  } 5<>"$sw_desk/requests"
}

sw_serve_password() {
  trap - HUP TERM
  while read -r sw_asker <&5 && [ "$sw_asker" != end ]; do
    [ ! -p "$sw_desk/reply.$sw_asker" ] || printf '%s\n' "${sw_password?}" 1<>"$sw_desk/reply.$sw_asker"
  done
}

sw_withdraw_password() {
  if [ -p "$sw_directory/sudo/requests" ]; then
    { rm -f "$sw_directory/sudo/requests" && echo end; } 1<>"$sw_directory/sudo/requests"
  fi
}
