#!/bin/sh
# Usage: headers.sh C_COMPILER
# Each public header compiles alone, and twice over, as C and as C++. petrichor.h and window.h include all the others.
set -eu
cd "$(dirname "$0")/../../include"

for header in petrichor/*.h; do
    for compiler in "$1 -x c -std=c11" "${CXX:-c++} -x c++ -std=c++11"; do
        printf '#include <%s>\n#include <%s>\nint main(void) { return 0; }\n' "$header" "$header" |
            $compiler -I. -Wall -Wextra -Wpedantic -Werror -fsyntax-only -
    done
    if ! "$1" -I. -MM petrichor/petrichor.h petrichor/window.h | grep -qF "$header"; then
        echo "petrichor.h does not include $header" >&2
        exit 1
    fi
done
