# shellcheck shell=bash disable=SC2154 # root comes from the caller, and jdk_home from tools.sh.
# Keeps a copy of the CLI and the server in .cache/builds, as new as the sources. Programs run from that copy, since
# Maven rewrites its jars in place, which would break a JVM that is reading them.

builds=$root/.cache/builds
current=$builds/current
cli_jar=$root/cli/target/slipway-cli.jar
server_app=$root/standalone/target/quarkus-app
shared_sources=("$root/pom.xml" "$root"/libs/*/{pom.xml,src/main})
cli_sources=("$root"/cli/{pom.xml,src/main})
server_sources=("$root"/{*-service,api-gateway,standalone}/{pom.xml,src/main})
cli_jvm_options=(-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData)

maven() {
  local options=${MAVEN_OPTS:-}
  # Newer JDKs warn about Maven's own libraries, and older ones refuse this option.
  ((${jdk_version%%.*} < 24)) || options+=" --sun-misc-unsafe-memory-access=allow"
  (cd "$root" && JAVA_HOME=$jdk_home MAVEN_OPTS=$options QUARKUS_ANALYTICS_DISABLED=true \
    mvn --batch-mode --no-transfer-progress "$@")
}

# Whether the first argument is newer than everything under the others. Directories count, which catches a deletion.
is_newer() {
  local mark=$1
  shift
  [[ -e $mark && -z $(find "$@" -newer "$mark" -print -quit 2>/dev/null) ]]
}

copy_is_fresh() {
  is_newer "$current/started" "${shared_sources[@]}" "${cli_sources[@]}" "${server_sources[@]}"
}

# Whether a Maven run since the last copy has already built these sources.
target_is_fresh() {
  [[ $server_app/quarkus-run.jar -nt $current/finished ]] &&
    is_newer "$server_app/quarkus-run.jar" "${shared_sources[@]}" "${server_sources[@]}" &&
    is_newer "$cli_jar" "${shared_sources[@]}" "${cli_sources[@]}"
}

# Runs a command while no other build of this checkout runs. The lock ends with the process, however that ends.
with_build_lock() {
  if ! mkdir -p "$builds" 2>/dev/null || [[ ! -w $builds ]]; then
    fail "Slipway has to be built, but $root is not writable. Run ./dev build as its owner, or use a copy of your own."
  fi
  (
    if on_path flock; then
      flock --nonblock 9 || { say "Waiting for another build of Slipway." && flock 9; }
    else
      perl -MFcntl=:flock -e 'open(my $lock, ">&=9") or die $!; flock($lock, LOCK_EX) or die $!'
    fi
    "$@" 9>&-
  ) 9>"$builds/lock"
}

# Builds without the checks and the tests, and shows only the modules' names unless it fails.
compile_quietly() {
  local log=$root/.cache/build.log
  need maven
  say "Building Slipway. The first build downloads its libraries, and takes a few minutes."
  if ! maven -Dquick -DskipTests "$@" </dev/null 2>&1 | tee "$log" | report_modules; then
    grep -m 20 'ERROR' "$log" >&2 || tail -n 20 "$log" >&2
    fail "The build failed. Its whole output is in $log."
  fi
}

report_modules() {
  local line
  while IFS= read -r line; do
    if [[ $line =~ \ Building\ slipway-([a-z-]+)\ .*(\[[0-9]+/[0-9]+\]) ]]; then
      say "  ${BASH_REMATCH[2]} ${BASH_REMATCH[1]}"
    fi
  done
}

# Runs a command that builds, and makes what it built the current copy.
publish_after() {
  local build
  build=$(mktemp -d "$builds/build-XXXXXX")
  chmod a+rx "$build"
  # A source that is edited while Maven runs is newer than this, and so is built next time.
  touch "$build/started"
  "$@"
  mkdir "$build/cli"
  cp -pR "$cli_jar" "$root/cli/target/lib" "$build/cli/"
  cp -pR "$server_app" "$build/server"
  archive_classes "$build"
  touch "$build/finished"
  ln -sfn "${build##*/}" "$current"
  delete_unused_builds "$build"
}

# Records the classes that the CLI loads, which a JVM then maps at its start. The CLI also runs without the archive.
archive_classes() {
  "$jdk_home/bin/java" "${cli_jvm_options[@]}" "-XX:ArchiveClassesAtExit=$1/cli-$jdk_version.jsa" \
    -jar "$1/cli/slipway-cli.jar" validate "$root/examples/web-fleet" </dev/null >/dev/null 2>&1 || true
}

delete_unused_builds() {
  local build commands
  commands=$(ps -A -ww -o args= 2>/dev/null) || return 0
  for build in "$builds"/build-*; do
    if [[ $build != "$1" && $commands != *"/${build##*/}/"* ]]; then rm -rf "$build"; fi
  done
}

refresh_copy() {
  if copy_is_fresh; then
    return
  elif target_is_fresh; then
    publish_after true
  else
    publish_after compile_quietly -Dmaven.test.skip -Dquarkus.build.skip -Pserver-only --projects standalone,cli --also-make package
  fi
}
