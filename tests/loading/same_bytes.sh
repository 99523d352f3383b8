#!/bin/bash
# same_bytes.sh PROGRAM [FOLDER]: each scene in the folder, or each model of the corpus, must draw as its pack does.
set -euo pipefail
program=$1
if [[ $# -gt 1 ]]; then
    files=("$2"/*.json)
else
    [[ -d ${PETRICHOR_CORPUS:-} ]] || exit 77
    mapfile -t files < <(find "$PETRICHOR_CORPUS/models" -name '*.gl[bt]*' -o -name '*.obj' | sort)
fi
[[ ${#files[@]} -gt 1 ]]
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for file in "${files[@]}"; do
    flags=(--size 96x54 --time 0.5)
    if [[ $file != *.json ]]; then
        flags+=(--samples 1)
        listing=$("$program" info "$file" --json)
        if [[ $listing == *'"tracks"'* ]]; then flags+=(--clip 0); fi
    fi
    "$program" pack "$file" -o "$work/it.pcpack"
    "$program" render "$file" -o "$work/source.png" "${flags[@]}"
    "$program" render "$work/it.pcpack" -o "$work/packed.png" "${flags[@]}"
    cmp "$work/source.png" "$work/packed.png" || { echo "$file does not draw as its pack does" && exit 1; }
done
