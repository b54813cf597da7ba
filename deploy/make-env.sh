#!/bin/sh
# Writes the secrets that docker-compose.yml needs to the .env beside it, or to the file that is named.
set -eu

file=${1:-$(dirname "$0")/../.env}
if [ -e "$file" ]; then
  echo "Error: $file exists. It may hold the only copy of a database's key, so it is left as it is." >&2
  exit 1
fi

token() { od -An -N32 -tx1 -v /dev/urandom | tr -d ' \n'; }

umask 077
set -C
{
  echo "SLIPWAY_SECRET_KEY=$(head -c 32 /dev/urandom | base64)"
  for name in SLIPWAY_ADMIN_TOKEN GATEWAY_TOKEN PLANNER_TOKEN EXECUTOR_TOKEN POSTGRES_PASSWORD KAFKA_PASSWORD; do
    echo "$name=$(token)"
  done
} >"$file"
echo "Wrote $file. Keep a copy of SLIPWAY_SECRET_KEY: the database cannot be read without it." >&2
