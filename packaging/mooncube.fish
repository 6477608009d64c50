function __mooncube_examples
    mooncube examples | string replace -r '^(\S+) +' "$argv"'$1\t'
end

set -l scene 'not __fish_seen_subcommand_from new examples'
set -l window 'not __fish_seen_subcommand_from render check bench export new examples'
set -l after __fish_seen_subcommand_from

complete -c mooncube -n __fish_use_subcommand -a 'render check bench export new examples'
complete -c mooncube -n $scene -a '(__mooncube_examples example:)'
complete -c mooncube -n $scene -l size -x -d 'size in pixels, as WxH'
complete -c mooncube -n $scene -l msaa -x -d 'samples a pixel'
complete -c mooncube -n $scene -l fps -x -d 'frames a second on the fixed step'
complete -c mooncube -n $scene -l input -r -d 'replay keys and mouse'
complete -c mooncube -n $scene -l timeout -x -d 'seconds to load'
complete -c mooncube -n $scene -l memory -x -d 'most MiB that a script and its scene may hold'
complete -c mooncube -n $scene -l allow -xa '(__fish_complete_directories)' -d 'read text there too'
complete -c mooncube -n $window -l record -r -d 'write keys and mouse'
complete -c mooncube -n $window -l help -d 'show a summary'
complete -c mooncube -n $window -l version -d 'show the version'
complete -c mooncube -n "$after render check export" -l time -x -d 'run the clock to this many seconds'
complete -c mooncube -n "$after render check" -l hud -d 'include the view cube, widgets and panels'
complete -c mooncube -n "$after render export" -s o -l output -r -d 'what to write'
complete -c mooncube -n "$after render" -l duration -x -d 'seconds of video, sound or numbered frames'
complete -c mooncube -n "$after render" -l scale -x -d 'draw this many times as large, and filter down'
complete -c mooncube -n "$after bench" -l frames -x -d 'how many frames to time'
complete -c mooncube -n "$after export" -l edit -d 'put an editor in the page'
complete -c mooncube -n "$after export" -l with -r -d 'put this file or folder in the page too'
complete -c mooncube -n "$after new" -l from -xa '(__mooncube_examples)' -d 'start from this example'
