#!/bin/sh
# Usage: arm_libraries.sh FOLDER
# Unpacks Debian's arm64 builds of the libraries that we link into FOLDER. It needs no root, and installs nothing.
set -eu
folder=$(realpath -m "$1")
[ ! -e "$folder/complete" ] || exit 0

packages="libjansson-dev libspng-dev zlib1g-dev libdeflate-dev libjpeg-dev libwebp-dev libzstd-dev libfreetype-dev
          libmeshoptimizer-dev libegl-dev libgles-dev libcmocka-dev"
mkdir -p "$folder/apt/lists/partial" "$folder/apt/archives/partial"
: >"$folder/apt/status"

private_apt() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Acquire::Languages=none \
        -o Dir::State="$folder/apt" -o Dir::State::status="$folder/apt/status" -o Dir::Cache="$folder/apt" "$@"
}

private_apt update
# shellcheck disable=SC2086 # One word for each package.
private_apt install --download-only --no-install-recommends -y $packages
for package in "$folder"/apt/archives/*.deb; do
    case ${package##*/} in
    libc6* | libc-* | linux-libc-dev* | libgcc*) ;; # The cross-compiler brings its own.
    lib* | zlib*) dpkg-deb --extract "$package" "$folder" ;;
    esac
done
find "$folder" -type l -lname '/*' | while read -r link; do ln -sfn "$folder$(readlink "$link")" "$link"; done
rm -r "$folder/apt"
touch "$folder/complete"
