#!/bin/sh
# The example figures are what their script makes.
set -eu
figures=$(dirname "$0")/../../examples/scenes/figures
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
python3 -B "$figures/make.py" "$folder"
for made in "$folder"/*.glb; do
    cmp "$made" "$figures/$(basename "$made")"
done
