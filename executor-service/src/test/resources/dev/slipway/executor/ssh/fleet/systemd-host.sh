#!/bin/bash
# systemd-host.sh TREE DIRECTORY: boots a throwaway copy of a Debian tree, and ends it when standard input closes.
#
# The machine has mount, process and network namespaces of its own. The only way in is DIRECTORY/door/ssh, a socket
# that leads to its sshd.
set -eu
tree=$1 directory=$2

# Prints a new cgroup below ours in each hierarchy that systemd keeps track of processes with.
new_cgroups() {
  local name=${directory##*/} unified
  unified=$(sed -n 's/^0:://p' /proc/self/cgroup)
  if [[ -e /sys/fs/cgroup/cgroup.controllers ]]; then
    echo "/sys/fs/cgroup$unified/$name"
  else
    echo "/sys/fs/cgroup/systemd$(sed -n 's/^[0-9]*:name=systemd://p' /proc/self/cgroup)/$name"
    [[ ! -d /sys/fs/cgroup/unified ]] || echo "/sys/fs/cgroup/unified$unified/$name"
  fi
}

furnish() {
  local units=$1/etc/systemd/system home unit
  chroot "$1" useradd --create-home --shell /bin/bash --password '*' app
  for home in /root /home/app; do
    install -D -m 644 "$directory/id_ed25519.pub" "$1$home/.ssh/authorized_keys"
  done
  chroot "$1" chown -R app: /home/app
  echo "127.0.0.1 localhost systemd-host" >"$1/etc/hosts"
  echo systemd-host >"$1/etc/hostname"
  echo 'MaxStartups 200' >"$1/etc/ssh/sshd_config.d/test.conf"
  for unit in apt-daily.timer apt-daily-upgrade.timer e2scrub_all.timer dpkg-db-backup.timer console-getty.service; do
    ln -sf /dev/null "$units/$unit"
  done
  printf '%s\n' '[Socket]' 'ListenStream=/door/ssh' 'RemoveOnStop=yes' 'TriggerLimitBurst=0' >"$units/door.socket"
  printf '%s\n' '[Unit]' 'After=ssh.service' 'Before=systemd-user-sessions.service' \
    '[Service]' 'ExecStart=/lib/systemd/systemd-socket-proxyd 127.0.0.1:22' >"$units/door.service"
  mkdir -p "$units/sockets.target.wants"
  ln -s ../door.socket "$units/sockets.target.wants/door.socket"
}

# The tree's own systemd-nspawn runs on the tree's own libraries, so nothing of systemd is installed on this machine.
boot() {
  local layers=$directory/layers status=133 libraries loader
  mount -t tmpfs tmpfs /run
  mount -t tmpfs tmpfs "$layers"
  mkdir "$layers"/{upper,work,root}
  mount -t overlay overlay -o "lowerdir=$tree,upperdir=$layers/upper,workdir=$layers/work" "$layers/root"
  furnish "$layers/root"
  libraries=$(echo "$tree"/usr/lib/*-linux-gnu*)
  loader=$(echo "$libraries"/ld-linux*)
  # 133 is how systemd-nspawn reports a reboot.
  while ((status == 133)); do
    status=0
    "$loader" --library-path "$libraries:$libraries/systemd" "$tree/usr/bin/systemd-nspawn" --quiet --boot \
      --directory "$layers/root" --machine systemd-host --bind "$directory/door:/door" --private-network \
      --register=no --keep-unit --console=passive --resolv-conf=off --link-journal=no --timezone=off || status=$?
  done
}

end() {
  local cgroup tries
  [[ -z ${machine:-} ]] || kill -s KILL "$machine" 2>/dev/null || true
  for cgroup in "${cgroups[@]}"; do
    # A cgroup cannot go until the kernel has ended its last process.
    for ((tries = 0; tries < 1200; tries++)); do
      if [[ ! -d $cgroup ]] || find "$cgroup" -depth -type d -exec rmdir {} + 2>/dev/null; then break; fi
      sleep 0.05
    done
  done
  rm -rf --one-file-system "$directory"
}

if [[ ${3:-} == inside ]]; then
  boot
  exit
fi

mapfile -t cgroups < <(new_cgroups)
trap end EXIT
trap exit HUP INT TERM
mkdir "$directory"/{door,layers} "${cgroups[@]}"
(
  for cgroup in "${cgroups[@]}"; do echo "$BASHPID" >"$cgroup/cgroup.procs"; done
  exec unshare --mount --net --pid --fork --kill-child --mount-proc bash "$0" "$tree" "$directory" inside
) </dev/null &
machine=$!
read -r || true
