#!/bin/sh
# usage: enter.sh TREE PORT... Runs services.sh inside the tree. It needs mount and process namespaces of its own.
# All that changes is in this script's directory or in memory, so several clouds can share one tree.
set -eu
here=$(dirname "$0")
tree=$1
shift
mount -t proc proc "$tree/proc"
mount --rbind /dev "$tree/dev"
mount --bind "$here" "$tree/mnt"
mount -t tmpfs tmpfs "$tree/run"
cp -a "$tree/etc" "$tree/run/etc"
mount --bind "$tree/run/etc" "$tree/etc"
printf '127.0.0.1 localhost %s\n' "$(uname -n)" >"$tree/etc/hosts"
rm -f "$tree/etc/resolv.conf"
exec chroot "$tree" env -i bash /mnt/services.sh "$@"
