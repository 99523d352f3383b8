# Writes completion for bash from what help.awk has read. Where it offers nothing, bash offers files.
END {
    for (c = 1; c <= commands; c++) names = names command[c] " "
    print "_petrichor() {"
    print "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words="
    print "    if ((COMP_CWORD == 1)) || [[ ${COMP_WORDS[1]} == help ]]; then"
    print "        words='" names "--help --version'\n    else\n        case \"${COMP_WORDS[1]} $previous $current\" in"
    for (c = 1; c <= commands; c++) {
        all = ""
        for (o = 1; o <= options[c]; o++) {
            all = all flags[c, o] " "
            count = choices[c, o] == "" ? 0 : split(flags[c, o], flag, " ")
            for (i = 1; i <= count; i++) print "        '" command[c] " " flag[i] " '*) words='" choices[c, o] "' ;;"
        }
        print "        '" command[c] " '*' -'*) words='" all "--help' ;;"
    }
    print "        esac\n    fi"
    print "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n}"
    print "complete -o default -F _petrichor petrichor"
}
