# shellcheck shell=sh
# Waits until a service is ready.
#
# sv_check is port, http, command or nothing, and sv_target is the URL or the command. sv_port is the URL's port too.

: "${sv_dir:?}" "${sv_check?}" "${sv_target?}" "${sv_port?}" "${sv_patience:?}"
sv_tool='' sv_older='' sv_answered=''

# Sets sv_tool to what this host can make the check with.
sv_find_tool() {
  case $sv_check in
    port)
      [ ! -r /proc/net/tcp ] || return 0
      set -- python3 perl bash nc
      ;;
    http) set -- curl python3 wget ;;
    *) return 0 ;;
  esac
  for sv_tool; do
    ! command -v "$sv_tool" >/dev/null || return 0
  done
  return 1
}

# Prints the inodes of the sockets that listen on the port, at any address.
sv_listeners() {
  [ -n "$sv_port" ] || return 0
  cat /proc/net/tcp /proc/net/tcp6 2>/dev/null |
    awk -v port="$(printf ':%04X$' "$sv_port")" '$4 == "0A" && $2 ~ port { print $10 }'
}

# Sets sv_holder to who listens on the port: ours, newer or older than the service's start, or nobody.
sv_find_holder() {
  sv_holder=nobody
  sv_sockets=$(sv_listeners)
  [ -n "$sv_sockets" ] || return 0
  sv_holder=older
  sv_open=$(for sv_member in $(sv_tree); do ls -l "/proc/$sv_member/fd"; done 2>/dev/null)
  for sv_socket in $sv_sockets; do
    case $sv_open in
      *"socket:[$sv_socket]"*) sv_holder=ours && return ;;
    esac
    case " $sv_older " in
      *" $sv_socket "*) ;;
      *) sv_holder=newer ;;
    esac
  done
}

sv_connect() {
  case $sv_tool in
    python3) python3 -c 'import socket, sys; socket.create_connection(("localhost", int(sys.argv[1])))' "$sv_port" ;;
    perl) perl -MIO::Socket::INET -e 'IO::Socket::INET->new("localhost:$ARGV[0]") or exit 1' "$sv_port" ;;
    bash) bash -c ': <"/dev/tcp/localhost/$0"' "$sv_port" ;;
    nc) nc -z localhost "$sv_port" ;;
  esac 2>/dev/null
}

# Prints the status of the first answer. A new service's certificate seldom names localhost, so it is not verified.
sv_http_status() {
  unset http_proxy https_proxy all_proxy HTTP_PROXY HTTPS_PROXY ALL_PROXY
  case $sv_tool in
    curl)
      # The URL may hold a password, so it stays out of the command line.
      sed 's/[\\"]/\\&/g; s/.*/url = "&"/' <<END | curl -q -gksS -o /dev/null -w '%{http_code}' -K -
$sv_target
END
      ;;
    python3)
      SLIPWAY_URL=$sv_target python3 -c 'import base64, http.client, os, ssl, sys, urllib.parse as parse
url = parse.urlsplit(os.environ["SLIPWAY_URL"])
login, _, place = url.netloc.rpartition("@")
headers = {"Authorization": b"Basic " + base64.b64encode(parse.unquote_to_bytes(login))} if login else {}
sys.excepthook = lambda kind, error, trace: print(error, file=sys.stderr)
link = http.client.HTTPSConnection(place, context=ssl._create_unverified_context()) if url.scheme == "https" else http.client.HTTPConnection(place)
link.request("GET", (url.path or "/") + ("?" + url.query if url.query else ""), headers=headers)
print(link.getresponse().status)'
      ;;
    wget)
      set --
      case $sv_target in
        https:*) set -- --no-check-certificate ;;
      esac
      wget -S -O /dev/null "$@" "$sv_target" 2>&1 | awk '$1 ~ /^HTTP\// && !seen++ { print $2 }'
      ;;
  esac
}

sv_http() {
  sv_code=$(sv_http_status)
  case $sv_code in
    [23]??) return 0 ;;
    '' | 000) echo "The URL gave no answer." ;;
    *) echo "The URL answered with status $sv_code." ;;
  esac
  return 1
}

sv_command() {
  cat >"$sv_dir/check" <<END
$sv_target
END
  /bin/sh "$sv_dir/launch" "$sv_dir/check" || { echo "The check ended with exit status $?." && false; }
}

# sv_try FUNCTION END: runs a check, and gives it up at that time, or if the service ends.
sv_try() {
  rm -f "$sv_dir/verdict"
  { ("$1"); echo $? >"$sv_dir/verdict"; } >"$sv_dir/checked" 2>&1 &
  sv_trying=$!
  until [ -s "$sv_dir/verdict" ]; do
    if [ "$(date +%s)" -gt "$2" ] || [ -e "$sv_dir/ended" ]; then
      # What it says when it is killed is of no use.
      { tail -n 9 "$sv_dir/checked" && echo "The check did not end."; } >"$sv_dir/checked.new"
      mv -f "$sv_dir/checked.new" "$sv_dir/checked"
      # shellcheck disable=SC2046 # the list is to be split
      kill -s KILL $(sv_family "$sv_trying") 2>/dev/null
      wait "$sv_trying" 2>/dev/null
      return 1
    fi
    sv_nap
  done
  wait "$sv_trying"
  read -r sv_verdict <"$sv_dir/verdict"
  [ "$sv_verdict" = 0 ]
}

# Notes what would pass the check before the service has started.
sv_look_before() {
  sv_older=$(sv_listeners | tr '\n' ' ')
  case $sv_check.$sv_tool in
    port.) sv_answered=${sv_older:+yes} ;;
    port.*) ! sv_try sv_connect "$(($(date +%s) + 3))" || sv_answered=yes ;;
    http.*) [ -z "$sv_older" ] || ! sv_try sv_http "$(($(date +%s) + 3))" || sv_answered=yes ;;
  esac
}

# Whether the check passes. Sets sv_holder, which is "ours" only if the answer is certain to be the service's own.
sv_passes() {
  sv_holder=nobody
  set -- "$(($(date +%s) + 3))"
  [ "$1" -ge "$sv_deadline" ] || set -- "$sv_deadline"
  case $sv_check.$sv_tool in
    port.) sv_find_holder && [ "$sv_holder" != nobody ] || return 1 ;;
    port.*) sv_try sv_connect "$1" || return 1 ;;
    http.*) sv_try sv_http "$1" && sv_find_holder || return 1 ;;
    command.*) sv_try sv_command "$1" || return 1 ;;
  esac
  if [ -n "$sv_answered" ] && [ "$sv_holder" != ours ] && [ "$sv_holder" != newer ]; then
    sv_holder=stranger
    return 1
  fi
}

# sv_await SECONDS: sets sv_outcome to ready, died, late or taken. Unless the service is seen to answer the check
# itself, it must also stay up for that long: a container's port, say, is held by a process outside the service.
# shellcheck disable=SC2034 # operations.sh reads the outcome
sv_await() {
  sv_deadline=$(($(date +%s) + sv_patience)) sv_up='' sv_passed='' sv_holder=nobody sv_outcome=died
  rm -f "$sv_dir/checked"
  until [ -e "$sv_dir/ended" ]; do
    if sv_lives process; then
      : "${sv_up:=$(date +%s)}"
      [ -n "$sv_passed" ] || ! sv_passes || sv_passed=yes
      if [ -n "$sv_passed" ] && { [ "$sv_holder" = ours ] || [ "$(($(date +%s) - sv_up))" -ge "$1" ]; }; then
        if sv_lives process && [ ! -e "$sv_dir/ended" ]; then sv_outcome=ready && return; fi
      fi
    fi
    # One that has died gets the time that its other processes have to end in, so that its exit status is known.
    if [ -n "$sv_up" ] && ! sv_lives process; then
      [ "$(date +%s)" -le "$((sv_deadline + 30))" ] || return 0
    elif [ -z "$sv_passed" ] && [ "$(date +%s)" -gt "$sv_deadline" ]; then
      sv_outcome=late
      [ "$sv_holder" != stranger ] || sv_outcome=taken
      return
    fi
    # One that is slow to start is asked less often.
    if [ -n "$sv_up" ] && [ "$(($(date +%s) - sv_up))" -gt 5 ]; then sleep 1; else sv_nap; fi
  done
}
