#!/bin/sh
# usage: agent.sh NODE. Leaves a Consul server running, with every address taken from DNS.
set -eu
node=$1
echo "$node" >>starts
own=$(dig +short "$node.example.test" AAAA)
set -- -node "$node" -bind "$own" -client "$own"
for name in $(dig +short peers.example.test TXT | sed 's/"//g'); do
  set -- "$@" -retry-join "[$(dig +short "$name" AAAA)]"
done
consul agent "$@" -server -bootstrap-expect 3 -data-dir data -retry-interval 1s -hcl 'disable_update_check = true' >consul.log 2>&1 &
