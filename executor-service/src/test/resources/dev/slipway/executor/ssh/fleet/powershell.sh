#!/bin/sh
# Stands in for powershell.exe on Linux. Slipway's code runs unchanged, after stand-ins.ps1.
here=${0%/*}
# shellcheck source=/dev/null
. "$here/settings"
export USERPROFILE="$HOME" STAND_INS="$here"
for last; do :; done
case " $* " in
  " -NoProfile "*"-EncodedCommand "*)
    # shellcheck disable=SC2016 # it is PowerShell
    ENCODED=$last exec "${PWSH:?}" -NoProfile -NonInteractive -Command '. $env:STAND_INS/stand-ins.ps1
      . ([scriptblock]::Create([Text.Encoding]::Unicode.GetString([Convert]::FromBase64String($env:ENCODED))))'
    ;;
  *) exec "${PWSH:?}" "$@" ;;
esac
