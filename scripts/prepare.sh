# Sourced by the scripts beside it. Sets $root, and defines `prepare PURPOSE`.
set -eu
root=$(CDPATH= cd -- "$(dirname -- "$0")/.." && pwd)

prepare() {
    for python in "$root/.venv/bin/python" python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" "$root/scripts/prepare.py" "$1"
            return
        fi
    done
    echo "Gin Rummy needs Python 3.11 or later, and none is on the PATH." >&2
    exit 1
}
