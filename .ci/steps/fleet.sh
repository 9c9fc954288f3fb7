#!/usr/bin/env bash
# Exports a small fleet to Parquet, and runs the queries of docs/fleet.md on it in DuckDB, and on its indexes in SQLite.
set -euo pipefail
source .ci/install.sh

pip_install duckdb==2.0.0 ruff==0.17.8 'mypy==1.*'
ruff check --no-cache --line-length 120 tests/hosts/fleet.py
mypy --strict --cache-dir target/ci/mypy tests/hosts/fleet.py

cargo build --workspace --locked
cargo library --locked
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
partitions=()

# Indexes a copy of a fixture, changed by a script of sed, and exports it: add PROJECT VERSION FIXTURE [SCRIPT]
add() {
    local copy=dump-${#partitions[@]}
    cp -R "$checkout/tests/fixtures/$3" "$copy"
    find "$copy" -type f -exec sed -i -e "s|<Version>[^<]*|<Version>$2|" -e "${4:-}" {} +
    "$checkout/target/debug/gyrfalcon" build "$copy" --out "$copy.db" >/dev/null 2>&1
    "$checkout/target/debug/gyrfalcon" export --format parquet --db "$copy.db" --project "$1" --out fleet
    partitions+=(--partition "$1" "$2" "$copy.db")
}

add upgraded 1.9 fleet/cf 's/Писем нет/Своё/'
# An index has its time in whole seconds.
sleep 1
add upgraded 1.10 fleet/cf 's/"3.1"/"3.2"/; s/Писем нет/Ящик пуст/'
add vendor 3.1 fleet/cf
add vendor 3.2 fleet/cf 's/"3.1"/"3.2"/; s/Писем нет/Ящик пуст/'
add 'ООО "Ромашка": 100%' '../2*?.' fleet/cf 's/Писем нет/Своё/'
add 007 2024-01-01 fleet
add NULL null fleet/cf 's/"3.1"/"2.4"/; s/Процедура СообщитьПользователю/Процедура Сказать/'
add trimmed 1 fleet/cf 's/ПолучитьПочтуПоПроколуIMAP/Получить/'
add shop 1 shop

python "$checkout/tests/hosts/fleet.py" --library "$checkout/target/debug/examples/libgyrfalcon" --every-table \
    "${partitions[@]}" | diff "$checkout/tests/hosts/fleet-answers.txt" -
echo "DuckDB and SQLite give the expected rows for the fleet, and the same cells."
