#!/bin/sh
# Usage: repeatable.sh PROGRAM SCENE
# One moment of a scene is the same bytes at any thread count and instruction set, alone or as a frame of a sequence.
set -eu
program=$1 scene=$2
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

render() {
    name=$1
    shift
    "$program" render "$scene" --size 160x90 -o "$folder/$name.png" "$@"
}

render one --time 2.5 --threads 1
render several --time 2.5 --threads 3
(export PETRICHOR_CPU=baseline && render baseline --time 2.5)
render 'frame%04d' --frames 6 --fps 2
for other in several baseline frame0005; do cmp "$folder/one.png" "$folder/$other.png"; done
! cmp -s "$folder/one.png" "$folder/frame0004.png"
