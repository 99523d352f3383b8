#!/bin/sh
# golden.sh PROGRAM BACKEND: draws each scene in scenes/ and compares it with the picture beside it, which the cpu back
# end drew. To record one, look at it and then run: petrichor render NAME.json -o NAME.png
program=$1 backend=$2
scenes=$(dirname "$0")/scenes
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

# Another rasteriser filters a little differently, and may give an edge's sample to the other side.
if [ "$backend" = cpu ]; then limits="--threshold 1 --budget 0"; else limits="--threshold 8 --budget 0.5%"; fi

status=0
for scene in "$scenes"/*.json; do
    if ! "$program" render "$scene" -o "$folder/drawn.png" --backend "$backend" 2>"$folder/errors"; then
        grep "is not available" "$folder/errors" && exit 77
        status=1
    fi
    cat "$folder/errors"
    printf '%s: ' "$(basename "$scene")"
    # shellcheck disable=SC2086
    "$program" compare "$folder/drawn.png" "${scene%.json}.png" $limits || status=1
done
exit $status
