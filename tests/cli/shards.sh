#!/bin/bash
# Usage: shards.sh PROGRAM SCENE
# Four shards under GNU parallel give the bytes of one run, though one is killed part of the way and run again.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export PARALLEL_HOME=$work PROGRAM=$1 SCENE=$2

draw() { exec "$PROGRAM" render "$SCENE" --size 160x90 --frames 32 --fps 4 --threads 1 "$@"; }

# The third shard's first run is killed once it has written a frame.
shard() {
    if [[ $1 == 3 && ! -e was-killed ]]; then
        draw -o parts/%04d.png --shard "$1/4" &
        while [[ ! -e parts/0016.png ]] && kill -0 $!; do sleep 0.005; done
        kill -KILL $!
        wait $!
        touch was-killed
        rm -f parts/0023.png # In case the machine let it get that far.
        return 1
    fi
    draw -o parts/%04d.png --shard "$1/4" --skip-finished
}
export -f draw shard

mkdir whole parts
(draw -o whole/%04d.png)
if SHELL=$BASH parallel --jobs 4 --joblog jobs shard ::: 1 2 3 4; then
    echo "The killed shard was not reported" >&2
    exit 1
fi
first_written=$(stat -c %i parts/0016.png)
SHELL=$BASH parallel --jobs 4 --joblog jobs --resume-failed shard ::: 1 2 3 4

[[ $(stat -c %i parts/0016.png) == "$first_written" ]] # It was not drawn again.
frames=(whole/*.png)
[[ ${#frames[@]} == 32 ]]
if cmp -s whole/0000.png whole/0031.png; then
    echo "Nothing moves in the scene" >&2
    exit 1
fi
for frame in "${frames[@]}"; do cmp "$frame" "parts/${frame##*/}"; done
