#!/bin/sh
# Usage: from_help.sh [EMULATOR...] PETRICHOR
# Writes petrichor.man, .bash, .zsh and .fish in the current folder, from what the program says of itself.
set -eu
here=$(dirname "$0")

{
    "$@" --version
    "$@" --help
    for command in $("$@" --help | awk '/^  [a-z]/ { print $1 }'); do "$@" "$command" --help; done
} >help.txt

for form in man bash zsh fish; do awk -f "$here/help.awk" -f "$here/$form.awk" help.txt >"petrichor.$form"; done
