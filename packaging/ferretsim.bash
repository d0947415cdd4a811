# Completion for bash. The program says what fits, so this knows no command or flag: see cli/completion.hpp.
# shellcheck shell=bash
_ferretsim() {
  # shellcheck disable=SC2034 # _init_completion sets them all
  local cur prev words cword split
  _init_completion -s -n : || return

  local files ending word
  {
    read -r files ending
    case $files in
      files) _filedir "$ending" ;;
      folders) _filedir -d ;;
    esac
    while IFS=$'\t' read -r word _; do
      [[ $word != "$cur"* ]] || COMPREPLY+=("$word")
    done
  } < <("$(dequote "$1")" --complete "${words[@]:1:cword}" 2>/dev/null)
  __ltrim_colon_completions "$cur"
}
complete -F _ferretsim ferretsim
