#!/bin/bash
# Usage: help.sh PREFIX
# The installed man page and completion know every command and option that the program's help lists.
set -euo pipefail
prefix=$(realpath "$1")
program=$prefix/bin/petrichor

# Usage: expect WHAT WORDS TEXT
expect() {
    for word in $2; do
        grep -qwFe "$word" <<<"$3" || { echo "$1 lacks $word" >&2 && exit 1; }
    done
}

# Each prints what its shell offers for the last of these words.
in_bash() {
    COMP_WORDS=(petrichor "$@") COMP_CWORD=$#
    _petrichor
    printf '%s\n' "${COMPREPLY[@]}"
}
in_fish() {
    fish --no-config -c "source '$prefix/share/fish/vendor_completions.d/petrichor.fish'; complete -C 'petrichor $*'" |
        cut -f 1
}

# shellcheck disable=SC1091 # The build writes it.
source "$prefix/share/bash-completion/completions/petrichor"
for_zsh=$prefix/share/zsh/vendor-completions/_petrichor
zsh -n "$for_zsh"
manual=$(LC_ALL=C MANWIDTH=200 man --warnings -M "$prefix/share/man" petrichor 2>&1)
if grep 'warning:' <<<"$manual"; then exit 1; fi

commands=$("$program" --help | sed -n 's/^  \([a-z]*\) .*/\1/p')
expect "the help" "render view info" "$commands"
for shell in bash fish; do
    expect "$shell" "$commands" "$("in_$shell" "")"
    expect "$shell" "neutral aces agx none" "$("in_$shell" render --tonemap "")"
done
for command in $commands; do
    options=$("$program" "$command" --help | sed -n 's/^  \(-[-a-z]*\).*/\1/p')
    expect "the man page, under $command," "$options" "$(sed -n "/^   $command /,/^   [a-z]/p" <<<"$manual")"
    expect "zsh, for $command," "$options" "$(sed -n "/^$command)/,/;;\$/p" "$for_zsh")"
    for shell in bash fish; do expect "$shell, for $command," "$options" "$("in_$shell" "$command" -)"; done
done
