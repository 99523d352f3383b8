#!/bin/sh
# The README's one block of C is examples/minimal.c as it stands.
set -eu
cd "$(dirname "$0")/../.."

awk '/^```/ { inside = ($0 == "```c"); next } inside' README.md | diff -u - examples/minimal.c
