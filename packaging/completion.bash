# shellcheck shell=bash
# Bash completion for parisians and parisians-install-kiosk. It reads --help, so it cannot fall behind.

# _parisians_keys PROGRAM SUFFIX
_parisians_keys() { "$1" settings | sed -n "s/^| .\([a-z0-9_.]*\). |.*/\1$2/p"; }

_parisians() {
  local program=${1/#\~/$HOME} word=$2 before=$3 command=() help type words=''
  if [[ $program != *install-kiosk && $COMP_CWORD -gt 1 ]]; then
    command=("${COMP_WORDS[1]}")
    if [[ ${command[0]} == -* ]]; then command=(run); fi
  fi
  help=$("$program" "${command[@]}" --help 2>/dev/null) || return
  # What follows the flag in its line of the help: FILE, or a|b|c, or nothing.
  type=$(awk -v flag="$before" 'flag ~ /^--/ && index($0, "  " flag " ") == 1 && index($0, flag "  ") != 3 {
    print $2 }' <<<"$help")

  if [[ $before == --set ]]; then
    words=$(_parisians_keys "$program" =)
    compopt -o nospace 2>/dev/null
  elif [[ ${command[0]} == ctl && $COMP_CWORD -eq 3 && $before =~ ^(get|set|reset)$ ]]; then
    words=$(_parisians_keys "$program" '')
  elif [[ $before == --theme || ($before == theme && ${command[0]} == ctl) ]]; then
    words="auto $(basename -s .json "$(dirname "$(command -v "$program")")"/../{share/parisians,assets}/themes/*.json |
      grep -vF '*')"
  elif [[ -n $type && $type != Needs:* ]]; then
    if [[ $type == *'|'* ]]; then words=$(tr '|' '\n' <<<"$type" | grep -v '[A-Z]'); fi
  elif [[ $word == -* ]]; then
    if [[ $program != *install-kiosk && $COMP_CWORD -eq 1 ]]; then help+=$'\n'$("$program" run --help); fi
    words=$(sed -n 's/^  \(-[a-z], \?\)\?\(--[a-z0-9-]*\).*/\2/p' <<<"$help" | sort -u)
  elif [[ $help == *$'\nSubcommands:'* ]] && ((COMP_CWORD == ${#command[@]} + 1)); then
    words=$(sed -n '/^Subcommands:/,/^$/s/^  \([a-z][a-z-]*\).*/\1/p' <<<"$help")
  elif ((COMP_CWORD == 2)); then
    # A required first word whose help lists the choices, as in "status, sleep or theme NAME".
    words=$(sed -n '/^Positionals:/{n;s/.* REQUIRED  *//p}' <<<"$help" | grep -E ', .* or ' |
      sed 's/, \| or /\n/g' | awk '/^[a-z]/ { print $1 }')
  fi
  # With no words, bash goes on to the names of files.
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _parisians parisians parisians-install-kiosk
