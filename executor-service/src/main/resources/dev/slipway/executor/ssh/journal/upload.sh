# shellcheck shell=sh
# The requests of an upload. It is staged under a temporary name, and only whoever takes the marker moves it into place.

: "${sw_token:?}" "${sw_journal:?}"

sw_make_directory() {
  case $1 in
    /*) ;;
    *) sw_do sw_refuse "there is no user ${1%%/*}" ;;
  esac
  if [ ! -d "$1" ]; then
    umask "${sw_umask:?}"
    sw_do mkdir -p "$1"
    umask 077
  fi
}

sw_refuse() {
  printf '%s\n' "$1"
  return 1
}

# Whether a new file may take this name. A link or a device is written through, as scp does.
sw_replaceable() {
  [ ! -L "$1" ] && { [ -f "$1" ] || [ ! -e "$1" ]; }
}

# Only GNU's cp can leave out the old content, which may be large.
sw_copy_attributes() {
  cp -p --attributes-only "$1" "$2" || cp -p "$1" "$2"
}

# sw_aim_file DESTINATION NAME: NAME counts where the destination is a directory.
sw_aim_file() {
  [ -z "${sw_skip?}" ] || return 0
  case $1 in
    */) sw_goal=$1$2 ;;
    *) if [ -d "$1" ]; then sw_goal=$1/$2; else sw_goal=$1; fi ;;
  esac
  sw_parent=${sw_goal%/*}/ sw_existed='' sw_kept_mode=''
  sw_make_directory "$sw_parent"
  [ ! -d "$sw_goal" ] || sw_do sw_refuse "$sw_goal is a directory"
  [ ! -e "$sw_goal" ] || sw_existed=yes
  if [ -w "$sw_parent" ] && sw_replaceable "$sw_goal"; then
    sw_stage=$sw_parent.slipway-${sw_step:?}-$sw_token sw_move=sw_rename
    # The copy carries the owner and the mode over to the new content.
    if [ -n "$sw_existed" ] && ! sw_copy_attributes "$sw_goal" "$sw_stage" 2>/dev/null; then
      rm -f "$sw_stage"
    elif [ -n "$sw_existed" ] && [ ! -w "$sw_stage" ]; then
      sw_do chmod u+w "$sw_stage"
      sw_kept_mode=u-w
    fi
  elif [ -w "$sw_goal" ] || [ -L "$sw_goal" ]; then
    sw_stage=${sw_staging:?}/$sw_step.$sw_token sw_move=sw_overwrite
  else
    sw_do sw_refuse "$sw_goal: Permission denied"
  fi
}

# sw_aim_directory DESTINATION NAME MODE: as with scp, NAME counts only where the destination is there already.
sw_aim_directory() {
  [ -z "$sw_skip" ] || return 0
  sw_goal=$1 sw_mode=$3 sw_move=sw_place
  [ ! -d "$1" ] || sw_goal=$1/$2
  while [ "${sw_goal%/}" != "$sw_goal" ] && [ "$sw_goal" != / ]; do
    sw_goal=${sw_goal%/}
  done
  if [ -d "$sw_goal" ]; then
    sw_parent=$sw_goal/
  else
    [ ! -e "$sw_goal" ] || sw_do sw_refuse "$sw_goal is not a directory"
    sw_parent=${sw_goal%/*}/
    sw_make_directory "$sw_parent"
  fi
  # Files may be meant for writable directories below one that is not.
  if [ -w "$sw_parent" ]; then
    sw_stage=$sw_parent.slipway-$sw_step-$sw_token
  else
    sw_stage=$sw_staging/$sw_step.$sw_token
    [ -d "$sw_goal" ] || sw_do sw_refuse "$sw_goal: Permission denied"
  fi
  sw_do mkdir "$sw_stage"
}

# sw_within COMMAND...: runs it in the staged directory.
sw_within() (
  cd "$sw_stage" && exec "$@"
)

# sw_file_mode MODE KEEP: with KEEP, a file that is there already keeps its own mode.
sw_file_mode() {
  sw_mode=$1
  [ -z "$2" ] || [ -z "${sw_existed-}" ] || sw_mode=$sw_kept_mode
  [ -z "$sw_mode" ] || sw_do chmod "$sw_mode" "$sw_stage"
}

# A file that is a mount point, as /etc/hosts is in a container, can only be written in place.
sw_rename() {
  mv -f "$1" "$2" 2>/dev/null && sw_stage='' && return
  sw_overwrite "$1" "$2"
}

sw_overwrite() {
  cat "$1" >"$2" || return
  # Only a file's owner may change its mode.
  [ -z "$sw_mode" ] || [ ! -f "$2" ] || chmod "$sw_mode" "$2" 2>/dev/null || true
}

sw_place() {
  if [ -d "$2" ]; then sw_merge "$1" "$2"; else chmod "$sw_mode" "$1" && mv "$1" "$2"; fi
}

# sw_merge FROM TO: moves what FROM holds into TO, many names at a time.
sw_merge() (
  sw_from=$1 sw_to=$2 sw_mode=
  set --
  for sw_file in "$sw_from"/* "$sw_from"/.[!.]* "$sw_from"/..?*; do
    [ -e "$sw_file" ] || continue
    sw_name=$sw_to/${sw_file##*/}
    if [ -d "$sw_name" ]; then
      [ -d "$sw_file" ] || sw_refuse "$sw_name is a directory" || exit
      sw_merge "$sw_file" "$sw_name" || exit
    elif [ -f "$sw_file" ] && ! sw_replaceable "$sw_name"; then
      sw_overwrite "$sw_file" "$sw_name" || exit
    else
      set -- "$@" "$sw_file"
    fi
    if [ $# -ge 100 ]; then
      mv -f "$@" "$sw_to/" || exit
      set --
    fi
  done
  [ $# = 0 ] || mv -f "$@" "$sw_to/"
)

# It prints nothing until it is done, so a lost connection cannot stop it halfway.
sw_commit() {
  sw_directory=$sw_journal/$sw_step
  if [ -z "$sw_skip" ] && ! mkdir "$sw_directory" 2>/dev/null; then
    if [ -d "$sw_directory" ]; then sw_skip=taken; else sw_do mkdir -p "$sw_journal" "$sw_staging" && sw_do mkdir "$sw_directory"; fi
  fi
  ! sw_skipped || return 0
  sw_own "$sw_directory"
  "$sw_move" "$sw_stage" "$sw_goal" </dev/null >"$sw_directory/output" 2>&1
  sw_status=$?
  sw_unstage
  # What other executors staged for this step can no longer be used.
  for sw_file in "$sw_parent.slipway-$sw_step"-*; do
    [ ! -e "$sw_file" ] || rm -rf "$sw_file"
  done
  true >"$sw_directory/exit.$sw_status.1"
  true >"$sw_directory/done"
  sw_report bell "$sw_step"
  sw_say launched
}
