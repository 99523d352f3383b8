#!/bin/sh
# corpus.sh PROGRAM GROUP BACKEND: scores one group of the corpus, or exits 77 (skipped) where there is none.
if [ -z "${PETRICHOR_CORPUS:-}" ]; then
    echo "PETRICHOR_CORPUS is not set"
    exit 77
fi
exec "$PETRICHOR_CORPUS/check" "$1" "$2" --backend "$3"
