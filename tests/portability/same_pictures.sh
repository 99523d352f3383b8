#!/bin/sh
# Usage: same_pictures.sh quick|full PETRICHOR [EMULATOR] OTHER_PETRICHOR
# Two builds draw the same scenes, and their PNG files must have the same bytes.
set -eu
depth=$1
reference=$2
shift 2
root=$(dirname "$0")/../..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

scenes="tests/golden/scenes/wet.json examples/scenes/rainy-night.json"
[ "$depth" = quick ] || scenes=$(cd "$root" && echo tests/golden/scenes/*.json examples/scenes/rainy-night.json examples/scenes/crypt.json)

status=0
for scene in $scenes; do
    "$reference" render "$root/$scene" -o "$work/expected.png" --size 160x90 --time 0.5
    "$@" render "$root/$scene" -o "$work/drawn.png" --size 160x90 --time 0.5
    if cmp -s "$work/expected.png" "$work/drawn.png"; then
        echo "$scene: the same bytes"
    else
        printf '%s: other bytes. ' "$scene"
        "$reference" compare "$work/expected.png" "$work/drawn.png" --threshold 0 || true
        status=1
    fi
done
exit $status
