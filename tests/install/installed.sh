#!/bin/sh
# Usage: installed.sh BUILD_FOLDER C_COMPILER
# Installs, moves the prefix, and uses what is there.
set -eu
here=$(realpath "$(dirname "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cmake --install "$1" --prefix "$work/first" >/dev/null
mv first prefix
"$here/link.sh" prefix "$2"

cp prefix/share/petrichor/examples/scenes/stripes.json .
printf '%s\n' '#version 450' '#extension GL_GOOGLE_include_directive : require' '#include "petrichor.glsl"' \
    'vec4 paint(Surface surface) { return vec4(mesh_uv(0), 0.0, 1.0); }' >plain.glsl
prefix/bin/petrichor shader plain.glsl -o stripes.pcshader
prefix/bin/petrichor render stripes.json -o stripes.png --size 32x18 --allow-shaders
