# shellcheck shell=bash
# Completion for mooncube. It works with or without the bash-completion package.

_mooncube_options() {
  local scene="--size --msaa --fps --input --timeout --memory --allow"
  case $1 in
  render) echo "$scene --time --hud --output --duration --scale" ;;
  check) echo "$scene --time --hud" ;;
  bench) echo "$scene --frames" ;;
  export) echo "$scene --time --output --edit --with" ;;
  new) echo --from ;;
  examples) ;;
  *) echo "$scene --record --help --version" ;;
  esac
}

_mooncube_examples() { "${COMP_WORDS[0]}" examples 2>/dev/null | cut -d ' ' -f 1; }

# Adds what compgen finds with these arguments.
_mooncube_offer() { mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@"); }

_mooncube() {
  local word=$2 before=$3 command=${COMP_WORDS[1]} typed=${COMP_LINE:0:COMP_POINT}
  COMPREPLY=()
  compopt -o filenames 2>/dev/null
  # Bash starts a new word after ":" and "=".
  typed=${typed##* }
  [[ $typed == --*=* ]] && before=${typed%%=*}
  [[ $typed == example:* ]] && before=--from
  case $before in
  --from) _mooncube_offer -W "$(_mooncube_examples)" -- "$word" ;;
  --allow) _mooncube_offer -d -- "$word" ;;
  --input | --record | --output | -o | --with) _mooncube_offer -f -- "$word" ;;
  --size | --msaa | --fps | --timeout | --memory | --time | --duration | --scale | --frames) ;;
  *) _mooncube_word "$command" "$word" ;;
  esac
}

_mooncube_word() {
  if [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " == *" -- "* ]]; then
    _mooncube_offer -f -- "$2"
  elif [[ $2 == -* ]]; then
    _mooncube_offer -W "$(_mooncube_options "$1")" -- "$2"
  elif ((COMP_CWORD > 1)) && [[ $1 == new ]]; then
    _mooncube_offer -d -- "$2"
  elif ((COMP_CWORD == 1)) || [[ $1 != examples ]]; then
    ((COMP_CWORD > 1)) || _mooncube_offer -W "render check bench export new examples" -- "$2"
    _mooncube_offer -o plusdirs -f -X '!*.lua' -- "$2"
  fi
}

complete -F _mooncube mooncube
