# Writes completion for fish from what help.awk has read.
function quoted(text) { return "'" replace(replace(text, "\\", "\\\\"), "'", "\\'") "'" }

END {
    for (c = 1; c <= commands; c++) {
        print "complete -c petrichor -n __fish_use_subcommand -f -a " command[c] " -d " quoted(summary[c])
        for (o = 1; o <= options[c]; o++) {
            line = "complete -c petrichor -n '__fish_seen_subcommand_from " command[c] "'"
            count = split(flags[c, o], flag, " ")
            for (i = 1; i <= count; i++) line = line (flag[i] ~ /^--/ ? " -l " substr(flag[i], 3) : " -s " substr(flag[i], 2))
            if (value[c, o] != "") line = line (names_a_path(c, o) ? " -r" : " -x")
            if (choices[c, o] != "") line = line " -a " quoted(choices[c, o])
            print line " -d " quoted(help[c, o])
        }
    }
}
