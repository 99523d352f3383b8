# Writes completion for zsh from what help.awk has read.
function quoted(text) { return "'" replace(text, "'", "'\\''") "'" }
function plain(text) { return replace(replace(replace(text, ":", "\\:"), "[", "\\["), "]", "\\]") }

function argument(c, o) {
    if (value[c, o] == "") return ""
    return ":" plain(value[c, o]) ":" (choices[c, o] != "" ? "(" choices[c, o] ")" : names_a_path(c, o) ? "_files" : " ")
}

END {
    print "#compdef petrichor\nif ((CURRENT == 2)); then\n    local -a choices=("
    for (c = 1; c <= commands; c++) print "        " quoted(command[c] ":" summary[c])
    print "    )\n    _describe command choices\n    return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in"
    for (c = 1; c <= commands; c++) {
        print command[c] ") _arguments \\"
        for (o = 1; o <= options[c]; o++)
            for (i = split(flags[c, o], flag, " "); i > 0; i--)
                print "    " quoted("*" flag[i] "[" plain(help[c, o]) "]" argument(c, o)) " \\"
        print "    '*:file:_files' ;;"
    }
    print "esac"
}
