#compdef mooncube

local -a examples=(${${(f)"$($words[1] examples 2>/dev/null)"}%% *})
local -a scene_files=('files:scene:_files -g "*.lua"' "examples:example:compadd -P example: $examples")
local clock='--time=[run the clock to this many seconds]:seconds:' hud='--hud[include the view cube, widgets and panels]'
local -a output=('(-o --output)'{-o,--output=}'[what to write]:output:_files')
local -a scene=(
  '--size=[size in pixels]:width x height:'
  '--msaa=[samples a pixel]:samples:'
  '--fps=[frames a second on the fixed step]:frames a second:'
  '--input=[replay keys and mouse]:input file:_files'
  '--timeout=[seconds to load]:seconds:'
  '--memory=[most that a script and its scene may hold]:MiB:'
  '*--allow=[let the script read text there too]:folder:_files -/'
)
local command=$words[2] operand='1:scene: _alternative $scene_files'
local -a commands=(render check bench export new examples)

if ((CURRENT > 2 && $commands[(Ie)$command])); then
  shift words
  ((CURRENT--))
else
  command=
  ((CURRENT > 2)) || scene_files+=("commands:command:($commands)")
fi

case $command in
render)
  _arguments -S $scene $clock $hud $operand $output '--duration=[seconds of video, sound or numbered frames]:seconds:' \
    '--scale=[draw this many times as large, and filter down]:factor:' ;;
check) _arguments -S $scene $clock $hud $operand ;;
bench) _arguments -S $scene $operand '--frames=[how many frames to time]:frames:' ;;
export)
  _arguments -S $scene $clock $operand $output '--edit[put an editor in the page]' \
    '*--with=[put this file or folder in the page too]:file or folder:_files' ;;
new) _arguments '1:folder:_files -/' "--from=[start from this example]:example:($examples)" ;;
examples) ;;
*)
  _arguments -S $scene $operand '--record=[write keys and mouse]:input file:_files' \
    '--help[show a summary]' '--version[show the version]' ;;
esac
