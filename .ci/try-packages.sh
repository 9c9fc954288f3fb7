#!/usr/bin/env bash
# Installs the Linux archive and wheel of target/dist outside the checkout, and queries an index through each.
# The archive is also run on glibc 2.28 itself.
set -euo pipefail
source .ci/install.sh

apt_install sqlite3 python3-venv
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R tests/sample tests/hosts/query_through_wheel.py "$scratch"
cp target/dist/gyrfalcon-*.tar.gz target/dist/gyrfalcon-*-manylinux_2_28_*.whl "$scratch"

# conda-forge's sqlite3 and libgcc were built for an old glibc too, unlike this system's.
old_glibc=$(bash .ci/old-glibc.sh printenv OLD_GLIBC_SYSROOT)/lib64
old_host=$(conda_install sqlite=3.32.3)
on_old_glibc() {
    "$old_glibc"/ld-linux-x86-64.so.2 --inhibit-cache --library-path "$old_glibc:$old_host/../lib" "$@"
}

cd "$scratch"
query="SELECT count(*) FROM calls WHERE callee = 'полив.полить'"
tar -xzf gyrfalcon-*.tar.gz --strip-components 1
load=".load $(./gyrfalcon extension)"
on_old_glibc ./gyrfalcon build sample --out archive.db
[ "$(on_old_glibc "$old_host/sqlite3" -cmd "$load" archive.db "$query")" = 3 ]
[ "$(sqlite3 -cmd "$load" archive.db "$query")" = 3 ]
rm gyrfalcon libgyrfalcon.so

# Debian's Python can load extensions; some other builds cannot.
/usr/bin/python3 -m venv venv
venv/bin/pip install --quiet --no-index gyrfalcon-*.whl
venv/bin/gyrfalcon build sample --out wheel.db
[ -f "$(venv/bin/gyrfalcon extension)" ]
venv/bin/python query_through_wheel.py wheel.db
echo "The archive and the wheel work."
