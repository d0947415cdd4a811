#compdef ferretsim
# Completion for zsh. The program says what fits, so this knows no command or flag: see cli/completion.hpp.

local -a lines offers
local line ret=1
lines=("${(@f)$(_call_program offers $words[1] --complete "${(@q)words[2,CURRENT]}" 2>/dev/null)}")
for line in $lines[2,-1]; do
  offers+=("${${line/$'\t'/:}%:}")
done

compset -P 1 '--[^=]##='
case $lines[1] in
  files) _files && ret=0 ;;
  files\ *) _files -g "*.(#i)${lines[1]#files }(-.)" && ret=0 ;;
  folders) _files -/ && ret=0 ;;
esac
_describe argument offers && ret=0
return ret
