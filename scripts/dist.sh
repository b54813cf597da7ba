# shellcheck shell=bash disable=SC2154 # root comes from the caller, jdk_home from tools.sh, and current from build.sh.
# Packs the current build, the launcher, the examples and the docs into an archive that needs no checkout.

# Takes the directory for the archive, and prints the archive's path.
make_archive() {
  local output=$1 build stage version tree
  build=$builds/$(readlink "$current")
  local cli=("$jdk_home/bin/java" "${cli_jvm_options[@]}" -jar "$build/cli/slipway-cli.jar")
  version=$("${cli[@]}" version)
  version=${version##* v}
  stage=$(mktemp -d)
  tree=$stage/slipway-$version

  mkdir -p "$output" "$tree"/{bin,lib} "$tree"/share/{bash-completion/completions,zsh/site-functions,fish/vendor_completions.d}
  cp "$root/scripts/launcher" "$tree/bin/slipway"
  cp "$root/scripts/tools.sh" "$tree/lib/"
  cp -R "$build/cli" "$build/server" "$tree/lib/"
  echo "$version-${build##*-}" >"$tree/lib/build"
  copy_sources "$tree" LICENSE README.md docs examples deploy/helm
  "${cli[@]}" completion bash >"$tree/share/bash-completion/completions/slipway"
  "${cli[@]}" completion zsh >"$tree/share/zsh/site-functions/_slipway"
  "${cli[@]}" completion fish >"$tree/share/fish/vendor_completions.d/slipway.fish"
  chmod -R u=rwX,go=rX "$tree"

  # Root's tar keeps the owners, which must not be whoever has the builder's number on that machine.
  local owner=(--uid 0 --gid 0)
  if [[ $(tar --version) == *GNU* ]]; then owner=(--owner=0 --group=0); fi
  tar "${owner[@]}" --numeric-owner -C "$stage" -cf - "${tree##*/}" | gzip -1 >"$output/${tree##*/}.tar.gz"
  rm -rf "$stage"
  printf '%s\n' "$output/${tree##*/}.tar.gz"
}

# Someone who has tried an example leaves variables, keys and state beside it. So only what Git tracks is taken, where
# there is Git, and otherwise all but the usual names of such files.
copy_sources() {
  local tree=$1
  shift
  if git -C "$root" ls-files --error-unmatch LICENSE >/dev/null 2>&1; then
    git -C "$root" ls-files -z -- "$@" | tar -C "$root" --null -T - -cf -
  else
    tar -C "$root" --exclude=.slipway --exclude=.terraform --exclude='*.tfstate*' --exclude='*.tfvars' -cf - "$@"
  fi | tar -C "$tree" -xf -
}
