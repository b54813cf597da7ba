# shellcheck shell=sh
# Becomes the plugin $2, and leaves a guard in its process group. The executor holds the other end of standard input,
# so however the executor ends, the guard reads to the end, and removes the plugin, its children and the directory $1.
exec 3<&0
(
  trap '' HUP INT TERM
  read -r _ <&3
  # No other process can have been given this id while a group has it.
  kill -s KILL $$
  /bin/rm -rf -- "$1"
  kill -s KILL -- -$$
) >/dev/null 2>&1 &
exec "$2" </dev/null 3<&-
