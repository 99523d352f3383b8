#!/bin/sh
# Usage: link.sh PREFIX C_COMPILER
# Builds the minimal example against an installed Petrichor in each way that a user can, and runs it.
set -eu
prefix=$(realpath "$1")
cc=$2
here=$(realpath "$(dirname "$0")")
source=$prefix/share/petrichor/examples/minimal.c
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "$1" >&2
    exit 1
}

# Usage: check PROGRAM shared|static
check() {
    linked=static
    if readelf -d "$1" | grep -q 'NEEDED.*libpetrichor'; then linked=shared; fi
    [ $linked = "$2" ] || fail "$1 was linked with the $linked library"
    LD_LIBRARY_PATH=$(pkg-config --variable=libdir petrichor) "$1" "$1.png"
    cmp "$1.png" pkg_shared.png
}

PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name petrichor.pc)")${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
export PKG_CONFIG_PATH
"$prefix/bin/petrichor" --version | grep -F "$(pkg-config --modversion petrichor)"

# shellcheck disable=SC2046 # The flags are separate words.
"$cc" "$source" -o pkg_shared $(pkg-config --cflags --libs petrichor)
check ./pkg_shared shared
# shellcheck disable=SC2046
"$cc" "$source" -o pkg_static $(pkg-config --cflags --libs --static petrichor | sed 's/-lpetrichor/-l:libpetrichor.a/')
check ./pkg_static static

cmake -S "$here/user" -B user -G Ninja -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_C_COMPILER="$cc" -DSOURCE="$source"
cmake --build user
check user/with_shared shared
check user/with_static static

if readelf -d "$prefix/bin/petrichor" | grep -E 'NEEDED.*lib(SDL|X11|EGL|GL)'; then
    fail "the program would not start on a machine without that library"
fi

# The window library, if it was built. With no display, its users must start and be told so.
pkg-config --exists petrichor-window || exit 0
# shellcheck disable=SC2046
"$cc" "$here/user/game.c" -o pkg_game $(pkg-config --cflags --libs petrichor-window)
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
for game in ./pkg_game user/game_window user/game_window_static; do
    XDG_RUNTIME_DIR=$work LD_LIBRARY_PATH=$(pkg-config --variable=libdir petrichor) "$game" | grep "no display"
done
