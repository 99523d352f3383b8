#!/bin/sh
# Usage: arm.sh BUILD_FOLDER quick|full
# Builds for 64-bit Arm beside that native build, with its translator. Under qemu-user it then runs the rasteriser's
# tests, and compares pictures with those of the native build.
set -eu
build=$(realpath "$1")
depth=$2
here=$(realpath "$(dirname "$0")")
arm=$build-arm
libraries=$build-arm-libraries

case $depth in
quick) options="-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG= -DPETRICHOR_SHADER_VARIANTS=OFF" tests=conformance_cpu ;;
full) options="-DCMAKE_BUILD_TYPE=Release -DPETRICHOR_SHADER_VARIANTS=ON" tests="conformance_cpu|determinism" ;;
*) echo "the depth is quick or full, not $depth" >&2 && exit 2 ;;
esac

"$here/arm_libraries.sh" "$libraries"
# shellcheck disable=SC2086 # The options are separate words.
cmake -S "$here/../.." -B "$arm" -G Ninja --toolchain cmake/aarch64-linux-gnu.cmake -DPETRICHOR_WERROR=ON $options \
    -DPETRICHOR_ARM_LIBRARIES="$libraries" -DPETRICHOR_TRANSLATOR="$build/tools/petrichor_translator" \
    -DPETRICHOR_TESTS=ON -DPETRICHOR_BOX2D=OFF -DPETRICHOR_DRACO=OFF -DPETRICHOR_ASTC=OFF
cmake --build "$arm" --target petrichor test_conformance test_determinism
ctest --test-dir "$arm" -j "$(nproc)" --output-on-failure --no-tests=error -R "^($tests)\$"

export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
export QEMU_SET_ENV="LD_LIBRARY_PATH=$libraries/usr/lib/aarch64-linux-gnu:$libraries/lib/aarch64-linux-gnu"
qemu-aarch64 "$arm/petrichor" bench "$here/../../examples/scenes/ripples.json" --size 16x9 --frames 1 --backend cpu | grep NEON
"$here/same_pictures.sh" "$depth" "$build/petrichor" qemu-aarch64 "$arm/petrichor"
