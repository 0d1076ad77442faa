#!/usr/bin/env bash
# Usage: complete.sh SCRIPT LINE...
# Prints what the script offers at the end of each line, calling it as Readline does.

# shellcheck source=/dev/null
source "$1"

compopt() {
  falls_back=$2
}

for line in "${@:2}"; do
  read -ra COMP_WORDS <<<"${line//=/ = }"
  [[ $line != *' ' ]] || COMP_WORDS+=('')
  COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
  falls_back=
  _mien mien "${COMP_WORDS[-1]}" "${COMP_WORDS[COMP_CWORD - 1]}"
  if [[ $falls_back == default && ${#COMPREPLY[@]} == 0 ]]; then
    mapfile -t COMPREPLY < <(compgen -f -- "${COMP_WORDS[-1]}")
  fi
  echo "${COMPREPLY[*]}"
done
