#!/usr/bin/env bash
# Tries the product's own SQL in one sqlite3 shell: product_sql.sh SQLITE3 LIBRARY INDEX
# Prints the sorted rows of every check and view. A tool's steps need the variables of a call, so they are only compiled.
set -euo pipefail
sqlite3=$1 library=$2 index=$3
status=0

run() {
    cat <(echo "ATTACH '$index' AS base;") - | "$sqlite3" -bail -readonly -cmd ".load '$library'" "$index"
}

fail() {
    echo "$1 does not work in $sqlite3" >&2
    status=1
}

# The scripts that make the tables which the tool `upgrade` reads. The index stands for all three versions.
comparison() {
    for side in old new ours; do
        echo "ATTACH '$index' AS $side; ATTACH '$index' AS source; CREATE TEMP TABLE side AS SELECT '$side' AS name;"
        cat sql/diff/facts.sql
        echo "DROP TABLE side; DETACH source;"
    done
    cat sql/diff/{changes,differences,fact_changes,used_by,fact_collisions,module_versions,upgrade}.sql
}

for check in sql/checks/*.sql; do
    echo "== $check"
    run <"$check" | sort || fail "$check"
done
for view in sql/views/*.sql; do
    echo "== $view"
    run <<<"SELECT * FROM $(basename "$view" .sql);" | sort || fail "$view"
done
for tool in sql/tools/*.sql; do
    {
        [ "$tool" != sql/tools/upgrade.sql ] || comparison
        awk '/^-- @/ { print ";"; is_step = !/statement=/; if (is_step) print "EXPLAIN"; next } is_step' "$tool"
    } | run >/dev/null || fail "$tool"
done
exit "$status"
