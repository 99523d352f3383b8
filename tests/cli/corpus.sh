#!/bin/sh
# corpus.sh PROGRAM GROUP BACKEND: scores one group of the corpus, or exits 77 (skipped) where there is none or the
# machine lacks that back end.
if [ -z "${PETRICHOR_CORPUS:-}" ]; then
    echo "PETRICHOR_CORPUS is not set"
    exit 77
fi
if "$1" bench "$PETRICHOR_CORPUS/models/Duck.glb" --backend "$3" --size 1x1 --frames 1 2>&1 | grep "is not available"; then
    exit 77
fi
exec "$PETRICHOR_CORPUS/check" "$1" "$2" --backend "$3"
