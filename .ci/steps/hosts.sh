#!/usr/bin/env bash
# Loads the library into the oldest and the newest SQLite that conda-forge has, and checks their answers.
# It has no 3.31, which is the oldest that is supported, and its 3.30 must be refused.
set -euo pipefail
source .ci/install.sh

if ! command -v micromamba >/dev/null; then
    echo "hosts.sh needs micromamba on PATH, to install other versions of SQLite." >&2
    exit 1
fi
too_old=$(conda_install sqlite=3.30.1)
oldest=$(conda_install sqlite=3.32.3)
newest=$(conda_install 'sqlite>=3.53')

# The library's build must share the engine's crates with the program's: it may change the features of these alone.
crates() { cargo tree --workspace --locked --prefix none --format '{p} {f}' "$@" | sed 's/ (\*)$//' | sort -u; }
changed=$(comm -23 <(crates) <(crates --features gyrfalcon-ext/loadable) | cut -d ' ' -f 1)
diff <(printf '%s\n' gyrfalcon-ext libsqlite3-sys rusqlite) - <<<"$changed"

cargo build --workspace --locked
cargo library --locked
load=".load target/debug/examples/libgyrfalcon"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
target/debug/gyrfalcon build tests/sample --out "$scratch/sample.db"

for host in "$oldest" "$newest"; do
    "$host/sqlite3" -bail -cmd "$load" "$scratch/sample.db" <tests/hosts/queries.sql | diff tests/hosts/answers.txt -
    echo "SQLite $("$host/sqlite3" -version | cut -d ' ' -f 1) answers as expected."
done

# This dump breaks every check, so that each has rows to compare.
cp -R tests/fixtures/checks/passing "$scratch/dump"
cp -R tests/fixtures/checks/failing/. "$scratch/dump"
target/debug/gyrfalcon build "$scratch/dump" --out "$scratch/failing.db"
product_sql() { bash tests/hosts/product_sql.sh "$1/sqlite3" target/debug/examples/libgyrfalcon "$scratch/failing.db"; }
product_sql "$oldest" >"$scratch/oldest.txt"
product_sql "$newest" | diff "$scratch/oldest.txt" -
echo "Checks and views give the same rows in both, and every tool compiles."

refusal=$("$too_old/sqlite3" "$scratch/sample.db" "$load" 2>&1) && exit 1
grep 'gyrfalcon needs SQLite 3.31 or later' <<<"$refusal"
