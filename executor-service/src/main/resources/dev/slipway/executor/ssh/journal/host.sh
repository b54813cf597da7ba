# shellcheck shell=sh
# What a wrapper must know of a host that is starting or stopping.

: "${sw_base:?}" "${sw_boot:?}"

sw_cloud_init_runs() {
  [ ! -e /run/cloud-init/result.json ] || return 1
  case $(cloud-init status 2>/dev/null 4>&-) in
    *'status: running'*) return 0 ;;
    *'status: done'* | *'status: disabled'*) return 1 ;;
    # It says "error" while later stages still run, and some versions answer only root.
    *) [ -e /run/cloud-init/status.json ] ;;
  esac
}

# sshd answers while cloud-init still holds the package manager's lock. One wait is made for each boot.
sw_await_cloud_init() {
  command -v cloud-init >/dev/null && [ ! -e "$sw_base/settled.$sw_boot" ] || return 0
  case ${SLIPWAY_CLOUD_INIT_SECONDS-} in
    '' | *[!0-9]* | 0?*) sw_until=600 ;;
    *) sw_until=$SLIPWAY_CLOUD_INIT_SECONDS ;;
  esac
  sw_until=$(($(date +%s) + sw_until))
  while sw_cloud_init_runs; do
    true >"${sw_directory:?}/cloud-init"
    [ -z "${sw_signalled?}" ] || return 0
    if [ "$(date +%s)" -ge "$sw_until" ]; then
      true >"$sw_directory/cloud-init-late"
      break
    fi
    sleep 2
  done
  [ ! -e "$sw_directory/cloud-init" ] || true >"$sw_directory/cloud-init-over"
  rm -f "$sw_base"/settled.*
  true >"$sw_base/settled.$sw_boot"
}

sw_shutting_down() {
  if [ -d /run/systemd/system ]; then
    case $(systemctl is-system-running 2>/dev/null) in
      stopping) return 0 ;;
      # An ordinary user asks through the bus, which may have gone already.
      '' | unknown) [ -e /run/nologin ] ;;
      *) return 1 ;;
    esac
  else
    case $(PATH=$PATH:/sbin runlevel 2>/dev/null) in
      *' '[06]) return 0 ;;
      *) return 1 ;;
    esac
  fi
}
