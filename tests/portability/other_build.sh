#!/bin/sh
# Usage: other_build.sh BUILD_FOLDER clang|arm|portable
# Outside the checkout, a user's project gets these sources by FetchContent and builds them with another compiler or for
# another processor. The rasteriser's tests must pass there, and its pictures have the bytes of the build that is named.
set -eu
build=$(realpath "$1")
kind=$2
here=$(realpath "$(dirname "$0")")
root=$(realpath "$here/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
cd "$work"

options=-DCMAKE_BUILD_TYPE=Release
tests="conformance_cpu|conformance_cpu_baseline|determinism"
scenes=$(cd "$root" && echo tests/golden/scenes/*.json examples/scenes/rainy-night.json examples/scenes/crypt.json)
case $kind in
clang) export CC=clang CXX=clang++ ;;
arm) export CC=aarch64-linux-gnu-gcc ;;
portable) # Clang for Arm: one short build that changes both.
    export CC=clang
    options='' tests=conformance_cpu scenes=tests/golden/scenes/wet.json
    ;;
*) echo "the kind is clang, arm or portable, not $kind" >&2 && exit 2 ;;
esac

emulator=
if [ "$kind" != clang ]; then
    libraries=$build/arm-libraries
    "$root/scripts/arm-libraries" "$libraries"
    options="$options --toolchain $root/cmake/aarch64-linux-gnu.cmake -DPETRICHOR_ARM_LIBRARIES=$libraries
             -DPETRICHOR_TRANSLATOR=$build/tools/petrichor_translator"
    emulator="qemu-aarch64 -L /usr/aarch64-linux-gnu
              -E LD_LIBRARY_PATH=$libraries/usr/lib/aarch64-linux-gnu:$libraries/lib/aarch64-linux-gnu"
fi

# A repository of the files as they stand, so that changes are tested before they are committed.
git init -q -b main petrichor
snapshot() { git --git-dir "$work/petrichor/.git" --work-tree "$root" -c user.name=test -c user.email= "$@"; }
snapshot add --all
snapshot commit -q --no-gpg-sign --no-verify -m "The sources under test"

cp -r "$here/user" .
# shellcheck disable=SC2086 # The options are separate words.
cmake -S user -B build -G Ninja -DREPOSITORY="file://$work/petrichor" $options \
    -DPETRICHOR_WERROR=ON -DPETRICHOR_TESTS=ON -DPETRICHOR_SHADER_VARIANTS=OFF
cmake --build build --target with_shared with_static petrichor test_conformance test_determinism
fetched=build/_deps/petrichor-build
ctest --test-dir $fetched -j "$(nproc)" --output-on-failure --no-tests=error -R "^($tests)\$"

status=0
# Usage: judge NAME. It compares drawn.png with expected.png.
judge() {
    if cmp -s expected.png drawn.png; then
        echo "$1: the same bytes"
    else
        printf '%s: other bytes. ' "$1"
        "$build/petrichor" compare expected.png drawn.png || true
        status=1
    fi
    rm drawn.png
}

side_view=$root/examples/scenes/mirror-puddle.json
"$build/petrichor" render "$side_view" -o expected.png --size 160x90
for program in with_shared with_static; do
    $emulator build/$program "$side_view" drawn.png
    judge "a user's program, $program"
done
for scene in $scenes; do
    "$build/petrichor" render "$root/$scene" -o expected.png --size 160x90 --time 0.5
    $emulator $fetched/petrichor render "$root/$scene" -o drawn.png --size 160x90 --time 0.5
    judge "$scene"
done
exit $status
