# shellcheck shell=bash
# Finds the programs that Slipway needs, and installs those that are missing. It is sourced by ./slipway and ./dev.
# It keeps to Bash 3.2, which macOS ships, and starts no process to find a program, since every command pays for that.

tools_directory=${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/slipway/tools
oldest_jdk=21
tofu_version=1.11.5
tofu_plugins="terraform-provider-null=3 terraform-provider-local=2 terraform-provider-random=3 terraform-provider-tls=4 terraform-provider-aws=6.46"

say() { printf '%s\n' "$*" >&2; }

fail() {
  say "Error: $*"
  exit 1
}

on_path() { command -v "$1" >/dev/null; }

# Sets a tool's title, and its packages in apt, Homebrew and conda-forge. Of several apt packages the first that the
# distribution has is taken.
describe_tool() {
  case $1 in
    jdk) set -- "a JDK of version $oldest_jdk or later" "openjdk-25-jdk-headless openjdk-21-jdk-headless" openjdk@21 "openjdk>=$oldest_jdk" ;;
    maven) set -- Maven maven maven maven ;;
    postgresql) set -- PostgreSQL postgresql postgresql@17 postgresql ;;
    sshd) set -- "the OpenSSH server" openssh-server openssh openssh ;;
    shellcheck) set -- ShellCheck shellcheck shellcheck shellcheck ;;
    python3) set -- "Python 3" python3 python python ;;
    curl) set -- curl curl curl curl ;;
    iproute2) set -- iproute2 iproute2 "" "" ;;
    mmdebstrap) set -- mmdebstrap mmdebstrap "" "" ;;
    dropbear | tinyproxy) set -- "$1" "$1-bin" "" "" ;;
    busybox | fish | tcsh | zsh) set -- "$1" "$1" "" "" ;;
    go) set -- Go golang-go "" "" ;;
    govmomi) set -- "VMware's govmomi" golang-github-vmware-govmomi-dev "" "" ;;
    wine) set -- Wine wine64 "" "" ;;
    pwsh) set -- "PowerShell 7" "" "" "powershell=7" ;;
    moto) set -- moto "" "" "moto=5.1.22" ;;
    consul) set -- Consul "" "" "consul=1.7.3" ;;
    vault) set -- Vault "" "" "vault=1.21.4" ;;
    ansible-playbook) set -- Ansible "" "" "ansible-core=2.20" ;;
    helm) set -- Helm "" "" "kubernetes-helm" ;;
    docker-compose) set -- "Docker Compose" "" "" "docker-compose" ;;
    tsc) set -- "the TypeScript checker" node-typescript "" "" ;;
    chromium) set -- Chromium chromium "" "" ;;
    chromedriver) set -- ChromeDriver chromium-driver "" "" ;;
    dnsmasq) set -- dnsmasq dnsmasq-base "" "" ;;
    dig) set -- dig bind9-dnsutils "" "" ;;
    tofu) set -- "OpenTofu $tofu_version" "" "" "opentofu=$tofu_version" ;;
    tofu-plugins) set -- "the provider plugins that the tests use" "" "" "$tofu_plugins" ;;
  esac
  title=$1 apt_packages=$2 brew_package=$3 conda_packages=$4
}

has_tool() {
  case $1 in
    jdk) find_jdk ;;
    maven) on_path mvn ;;
    postgresql) has_postgresql ;;
    sshd) on_path ssh-keygen && { on_path sshd || [[ -x /usr/sbin/sshd ]]; } ;;
    iproute2) [[ $OSTYPE != linux* || -x /usr/sbin/ip || -x /sbin/ip ]] || on_path ip ;;
    dropbear) on_path dropbear || [[ -x /usr/sbin/dropbear ]] ;;
    dnsmasq) on_path dnsmasq || [[ -x /usr/sbin/dnsmasq ]] ;;
    govmomi) [[ -d /usr/share/gocode/src/github.com/vmware/govmomi ]] ;;
    wine) [[ -x /usr/lib/wine/wine64 || -x /usr/lib/wine/wine ]] ;;
    moto) on_path moto_server ;;
    tofu) has_tofu ;;
    tofu-plugins) has_tofu_plugins ;;
    *) on_path "$1" ;;
  esac
}

# Sets jdk_home and jdk_version.
is_jdk() {
  local line
  [[ -x $1/bin/javac && -r $1/release ]] || return 1
  while IFS= read -r line; do
    if [[ $line =~ ^JAVA_VERSION=\"(([0-9]+)[0-9.]*) ]] && ((BASH_REMATCH[2] >= oldest_jdk)); then
      # shellcheck disable=SC2034 # The scripts that source this one read them.
      jdk_home=$1 jdk_version=${BASH_REMATCH[1]}
      return 0
    fi
  done <"$1/release"
  return 1
}

find_jdk() {
  local candidate
  for candidate in "${JAVA_HOME:-}" /usr/lib/jvm/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* "$tools_directory"/jdk/lib/jvm; do
    if is_jdk "$candidate"; then return 0; fi
  done
  # The javac on PATH may be a link or a version manager's shim, so it has to be asked, which is slow.
  on_path javac || return 1
  is_jdk "$(javac -J-XshowSettings:properties -version 2>&1 | sed -n 's/^ *java\.home = //p')"
}

has_postgresql() {
  local candidate
  if [[ -n ${SLIPWAY_POSTGRES_BIN:-} ]] || on_path initdb; then return 0; fi
  for candidate in /usr/lib/postgresql/* /usr/pgsql-* {/opt/homebrew,/usr/local}/opt/postgresql*; do
    if [[ -x $candidate/bin/initdb ]]; then return 0; fi
  done
  return 1
}

has_tofu() {
  if [[ -e $tools_directory/tofu/.installed ]]; then PATH=$tools_directory/tofu/bin:$PATH; fi
  on_path tofu && [[ $(tofu version) == "OpenTofu v$tofu_version"$'\n'* ]]
}

# Exports TOFU_PLUGIN_DIR, a directory for `tofu init -plugin-dir`, unless the user has named one.
has_tofu_plugins() {
  local package plugins=$tools_directory/tofu-plugins/plugins
  if [[ -n ${TOFU_PLUGIN_DIR:-} ]]; then
    [[ -d $TOFU_PLUGIN_DIR ]] || fail "TOFU_PLUGIN_DIR names $TOFU_PLUGIN_DIR, which is not a directory."
    return 0
  fi
  [[ -e $tools_directory/tofu-plugins/.installed ]] || return 1
  # conda-forge files them under Terraform's registry. OpenTofu looks under its own, and does not follow a link there.
  if [[ -d $plugins/registry.terraform.io ]]; then mv "$plugins/registry.terraform.io" "$plugins/registry.opentofu.org"; fi
  for package in $tofu_plugins; do
    package=${package%=*}
    [[ -d $plugins/registry.opentofu.org/hashicorp/${package#terraform-provider-} ]] || return 1
  done
  export TOFU_PLUGIN_DIR=$plugins
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo -n "$@"; fi
}

install_with_apt() {
  local package
  [[ -n $apt_packages ]] && on_path apt-get && as_root true 2>/dev/null || return 1
  if [[ -z ${apt_updated:-} ]]; then
    as_root apt-get update -qq || say "apt-get update failed, so the package lists may be old."
    apt_updated=1
  fi
  for package in $apt_packages; do
    if apt-cache show "$package" 2>/dev/null | grep '^Version:' >/dev/null; then
      say "Installing $package with apt-get."
      as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "$package" >/dev/null
      return
    fi
  done
  return 1
}

install_with_brew() {
  [[ -n $brew_package && $OSTYPE == darwin* ]] && on_path brew || return 1
  say "Installing $brew_package with Homebrew."
  brew install "$brew_package"
}

install_with_conda() {
  local program packages prefix=$tools_directory/$1
  [[ -n $conda_packages ]] || return 1
  read -r -a packages <<<"$conda_packages"
  for program in micromamba mamba conda; do
    if on_path "$program"; then
      say "Installing $conda_packages from conda-forge into $prefix."
      rm -rf "$prefix"
      "$program" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${packages[@]}" &&
        touch "$prefix/.installed" &&
        return 0
      rm -rf "$prefix"
      return 1
    fi
  done
  return 1
}

# A tool from conda-forge goes last on PATH, so the programs that come with it hide none of the user's.
use_installed() {
  if [[ -e $tools_directory/$1/.installed ]]; then PATH=$PATH:$tools_directory/$1/bin; fi
}

install_tool() {
  local installer ways=""
  describe_tool "$1"
  for installer in apt brew conda; do
    if "install_with_$installer" "$1" </dev/null >&2; then
      use_installed "$1"
      if has_tool "$1"; then return 0; fi
    fi
  done
  [[ -z $apt_packages ]] || ways+=$'\n'"  sudo apt-get install ${apt_packages##* }"
  [[ -z $brew_package ]] || ways+=$'\n'"  brew install $brew_package"
  [[ -z $conda_packages ]] || ways+=$'\n'"  install micromamba or conda, and Slipway takes '$conda_packages' from conda-forge"
  fail "Slipway needs $title, and could not install it. Do one of these, then run the command again:$ways"
}

need() {
  local tool
  for tool in "$@"; do
    if has_tool "$tool"; then continue; fi
    use_installed "$tool"
    has_tool "$tool" || install_tool "$tool"
  done
}

# What a command of the CLI needs beside a JDK.
need_for_command() {
  case $1 in
    -config-* | --config-* | -once* | --once* | -inspect* | --inspect*) [[ -n ${SLIPWAY_ADDR:-} ]] || need postgresql ;;
    "" | -* | help | version | validate | console | completion | stop) ;;
    demo) need postgresql sshd python3 ;;
    *) [[ -n ${SLIPWAY_ADDR:-} ]] || need postgresql ;;
  esac
}

# In the C locale, which containers and cron have, Java cannot read a name or a value outside ASCII.
use_unicode() {
  case $(locale charmap 2>/dev/null) in
    ANSI_X3.4-1968 | US-ASCII) export LC_ALL=C.UTF-8 ;;
  esac
}

# For a program without which some tests are skipped.
want() {
  local tool
  for tool in "$@"; do
    describe_tool "$tool"
    use_installed "$tool"
    if has_tool "$tool" || install_with_apt </dev/null >&2; then continue; fi
    if install_with_conda "$tool" </dev/null >&2; then
      use_installed "$tool"
    else
      say "$title is not installed, so its tests will be skipped."
    fi
  done
}
