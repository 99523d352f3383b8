# Reads the program's version, its help and each command's help, for the writers beside this file:
#   version, note[1..notes]
#   command[c], synopsis[c], summary[c], options[c]      for c in 1..commands
#   flags[c, o], value[c, o], choices[c, o], help[c, o]  for o in 1..options[c]
# `flags` and `choices` are words with spaces between them. Lines of any other form under a command are its remarks[c].
BEGIN { HELP_COLUMN = 30 }

# Every `from` in `text`, taken literally.
function replace(text, from, to,    done, at) {
    for (done = ""; (at = index(text, from)); text = substr(text, at + length(from))) done = done substr(text, 1, at - 1) to
    return done text
}

# Of a value such as "transparent|env|#RRGGBB", the words that are typed as they stand.
function literal_words(text,    count, part, i, words) {
    count = split(text, part, "|")
    for (i = 1; i <= count; i++)
        if (part[i] ~ /^[-+]?[a-z0-9][-a-z0-9_]*$/) words = words (words == "" ? "" : " ") part[i]
    return words
}

function names_a_path(c, o) { return value[c, o] ~ /FILE|DIR|FOLDER|BUNDLE|OUT|\.[a-z]/ }

function set_help(text) {
    sub(/^ +/, "", text)
    if (match(text, /\. Also --[-a-z]+$/)) {
        flags[c, o] = flags[c, o] " " substr(text, RSTART + length(". Also "))
        text = substr(text, 1, RSTART - 1)
    }
    help[c, o] = help[c, o] (help[c, o] == "" ? "" : " ") text
}

NR == 1 { version = $2; next }
/^usage: petrichor COMMAND/ || /^$/ || /^Options/ { next }

/^usage: / {
    c = ++commands
    command[c] = $3
    synopsis[c] = substr($0, length("usage: petrichor " $3 " ") + 1)
    next
}

!commands { if (/^[^ ]/) note[++notes] = $0; next }

/^  -/ {
    o = ++options[c]
    has_help = substr($0, HELP_COLUMN - 1, 2) ~ /^ [^ ]/ && NF > 2
    split(has_help ? substr($0, 1, HELP_COLUMN - 1) : $0, word, " ")
    flags[c, o] = word[1]
    value[c, o] = word[2]
    choices[c, o] = literal_words(word[2])
    if (has_help) set_help(substr($0, HELP_COLUMN))
    next
}

/^ / && options[c] { set_help($0); next }
summary[c] == "" { summary[c] = $0; sub(/\.$/, "", summary[c]); next }
{ remarks[c] = remarks[c] (remarks[c] == "" ? "" : " ") $0 }
