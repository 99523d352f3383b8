#!/bin/sh
# Usage: packaged.sh BUILD_FOLDER
# Unpacks the build's .deb and tarball in a private folder, and uses them while the build is moved out of their reach.
set -eu
build=$(realpath "$1")
here=$(realpath "$(dirname "$0")")
checkout=$(realpath "$here/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"; [ ! -d "$build-hidden" ] || mv -T "$build-hidden" "$build"' EXIT
trap 'exit 1' HUP INT TERM
cd "$work"

fail() {
    echo "$1" >&2
    exit 1
}

# The names of the packages in one of the .deb's fields, a line for each.
named_in() { dpkg-deb --field petrichor.deb "$1" | tr ',' '\n' | awk '{ print $1 }'; }

check_dependencies() {
    for file in deb/usr/bin/* deb/usr/libexec/petrichor/translator $(find deb -type f -name '*.so.*'); do
        for library in $(objdump -p "$file" | awk '$1 == "NEEDED" && $2 !~ /^libpetrichor/ { print $2 }'); do
            named_in Depends | xargs dpkg-query --listfiles | grep -F "/$library" >/dev/null ||
                fail "$file needs $library, which is in no package that the .deb depends on"
        done
    done
    for package in $(named_in Recommends) $(named_in Suggests); do
        dpkg-query --status "$package" >/dev/null || fail "the .deb names $package, which the build never used"
    done
    apt-get install --simulate -qq ./petrichor.deb
}

# A short path such as /src turns up by chance in the sources, so files that are plain copies of them do not count.
check_paths() {
    grep -rIlF "$checkout" tarball | while read -r file; do
        find "$checkout"/README.md "$checkout"/docs "$checkout"/examples "$checkout"/include "$checkout"/shaders \
            "$checkout"/src -name "${file##*/}" -exec cmp -s "$file" {} \; -print | grep . >/dev/null ||
            fail "$file names the checkout"
    done
    if readelf -d tarball/bin/petrichor tarball/lib*/*.so | grep -F "$checkout"; then
        fail "the package looks for libraries in the checkout"
    fi
}

version=$("$build/petrichor" --version | cut -d ' ' -f 2)
cp "$build"/packages/petrichor_"$version"_*.deb petrichor.deb
dpkg-deb --extract petrichor.deb deb
mkdir tarball
tar -xf "$build"/packages/petrichor-"$version"-*.tar.gz -C tarball --strip-components 1
"$build/petrichor" render "$checkout/examples/scenes/rainy-night.json" -o expected.png --size 160x90
mv -T "$build" "$build-hidden"

diff -r deb/usr tarball
check_paths
check_dependencies

for prefix in deb/usr tarball; do
    $prefix/bin/petrichor render $prefix/share/petrichor/examples/scenes/rainy-night.json -o drawn.png --size 160x90
    cmp drawn.png expected.png
done
tarball/bin/petrichor render tarball/share/petrichor/examples/scenes/stripes.json -o drawn.png --size 32x18 \
    --allow-shaders --strict
if [ -d "$build-hidden/web-kit" ]; then
    tarball/bin/petrichor web tarball/share/petrichor/examples/scenes/ripples.json -o site
    cmp site/engine.wasm "$build-hidden/web-kit/engine.wasm"
fi

"$here/link.sh" deb/usr "${CC:-cc}"
"$here/help.sh" deb/usr
echo "The packages work without their build."
