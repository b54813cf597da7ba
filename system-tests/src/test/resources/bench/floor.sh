#!/bin/sh
# The workload with plain ssh: one login and one command for each line of hosts.txt, so many at once.
set -eu
{ read -r port && read -r user && read -r key && read -r root; } <login.txt
printf '%065536d' 0 >payload
export port user key root
# shellcheck disable=SC2016 # the inner shell expands them
xargs -P "$1" -n 1 sh -c '
  exec ssh -F none -o BatchMode=yes -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o LogLevel=ERROR \
    -o KexAlgorithms=curve25519-sha256 -o IdentitiesOnly=yes -i "$key" -p "$port" "$user@$1" \
    "cd \"$root/$1\" && cat >payload && for n in 1 2 3 4 5; do echo \$n >>ledger; done" <payload' sh <hosts.txt
