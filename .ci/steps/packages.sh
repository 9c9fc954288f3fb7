#!/usr/bin/env bash
# Installs the release archive and the wheel outside the checkout, and queries an index through each.
set -euo pipefail
source .ci/install.sh

pip_install ruff==0.17.8 'mypy==1.*'
ruff check --no-cache --line-length 120 ext/python
mypy --strict --cache-dir target/ci/mypy ext/python/gyrfalcon

cargo xtask dist --dev
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
query="SELECT count(*) FROM calls WHERE callee = 'полив.полить'"

tar -xzf target/dist/gyrfalcon-*.tar.gz -C "$scratch" --strip-components 1
"$scratch/gyrfalcon" build tests/sample --out "$scratch/archive.db"
[ "$(sqlite3 -cmd ".load $("$scratch/gyrfalcon" extension)" "$scratch/archive.db" "$query")" = 3 ]

# Debian's Python can load extensions; some other builds cannot.
apt_install python3-venv
/usr/bin/python3 -m venv "$scratch/venv"
"$scratch/venv/bin/pip" install --quiet --no-index target/dist/gyrfalcon-*.whl
"$scratch/venv/bin/gyrfalcon" build tests/sample --out "$scratch/wheel.db"
[ -f "$("$scratch/venv/bin/gyrfalcon" extension)" ]
"$scratch/venv/bin/python" - "$scratch/wheel.db" "$query" <<'PYTHON'
import sqlite3, sys, gyrfalcon
connection = sqlite3.connect(sys.argv[1])
gyrfalcon.load(connection)
assert connection.execute(sys.argv[2]).fetchone() == (3,)
PYTHON
echo "The archive and the wheel work."
