# Writes the man page from what help.awk has read.
function roff(text) { return "\\&" replace(replace(text, "\\", "\\e"), "-", "\\-") }

END {
    print ".TH PETRICHOR 1 \"\" \"Petrichor " version "\" \"User Commands\"\n.nh\n.ad l"
    print ".SH NAME\npetrichor \\- draw models and scenes with light and weather"
    print ".SH SYNOPSIS\n.nf"
    for (c = 1; c <= commands; c++) print "\\fBpetrichor " command[c] "\\fR " roff(synopsis[c])
    print ".fi\n.SH DESCRIPTION"
    print "Petrichor draws 3D and side-view scenes. Its software rasteriser needs no GPU, display or driver.\n.PP"
    for (i = 1; i <= notes; i++) print roff(note[i])
    print ".SH COMMANDS\nAn option's default is in parentheses."
    for (c = 1; c <= commands; c++) {
        print ".SS " command[c] " " roff(synopsis[c]) "\n" roff(summary[c]) "."
        if (remarks[c] != "") print roff(remarks[c])
        for (o = 1; o <= options[c]; o++)
            print ".TP\n\\fB" roff(replace(flags[c, o], " ", ", ")) "\\fR \\fI" roff(value[c, o]) "\\fR\n" roff(help[c, o])
    }
    print ".SH ENVIRONMENT\n.TP\n.B PETRICHOR_CPU\nSet to \\fBbaseline\\fR or \\fBavx2\\fR,"
    print "it keeps the rasteriser from using wider vectors."
    print ".TP\n.B CC\nThe C compiler that \\fBpetrichor shader\\fR runs."
    print ".SH FILES\nThese are under the prefix that holds the program, such as \\fI/usr\\fR."
    print ".TP\n.I share/petrichor/examples/scenes\nScenes to draw.\n.TP\n.I share/petrichor/docs\nThe manual."
}
