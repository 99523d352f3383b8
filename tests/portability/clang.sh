#!/bin/sh
# Usage: clang.sh BUILD_FOLDER quick|full
# Outside the checkout, a user's project gets these sources by FetchContent and builds them with Clang. What it draws is
# compared with the pictures of the build that is named.
set -eu
build=$(realpath "$1")
depth=$2
here=$(realpath "$(dirname "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

case $depth in
quick) options="-DCMAKE_C_FLAGS=-O0 -DPETRICHOR_SHADER_VARIANTS=OFF" ;;
full) options="-DCMAKE_BUILD_TYPE=Release -DPETRICHOR_TESTS=ON" ;;
*) echo "the depth is quick or full, not $depth" >&2 && exit 2 ;;
esac

# A repository of the files as they stand, so that changes are tested before they are committed.
git init -q -b main "$work/petrichor"
snapshot() { git --git-dir "$work/petrichor/.git" --work-tree "$here/../.." -c user.name=test -c user.email= "$@"; }
snapshot add --all
snapshot commit -q --no-gpg-sign --no-verify -m "The sources under test"

cd "$work"
cp -r "$here/user" .
# shellcheck disable=SC2086 # The options are separate words.
CC=clang CXX=clang++ cmake -S user -B build -G Ninja -DREPOSITORY="file://$work/petrichor" -DPETRICHOR_WERROR=ON $options
cmake --build build --target all petrichor
fetched=build/_deps/petrichor-build

"$build/examples/minimal" expected.png
for program in with_shared with_static; do
    build/$program $program.png
    cmp $program.png expected.png
done
"$here/same_pictures.sh" "$depth" "$build/petrichor" $fetched/petrichor
[ "$depth" = quick ] || ctest --test-dir $fetched -j "$(nproc)" --output-on-failure
