#!/usr/bin/env bash
# Opens an index with sqlite-jdbc, the driver that DBeaver uses.
set -euo pipefail
source .ci/install.sh

apt_install libxerial-sqlite-jdbc-java
command -v javac >/dev/null || apt_install default-jdk-headless

cargo build --workspace --locked
cargo library --locked

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
target/debug/gyrfalcon build tests/fixtures/shop --out "$scratch/shop.db"
javac -Xlint:all -Werror -encoding UTF-8 -d "$scratch" tests/hosts/Jdbc.java
native=$(dirname "$(dpkg-query --listfiles libxerial-sqlite-jdbc-jni | grep 'libsqlitejdbc\.so$')")
java -Djava.library.path="$native" -cp "$scratch:/usr/share/java/sqlite-jdbc.jar" \
    Jdbc "$scratch/shop.db" "$PWD/target/debug/examples/libgyrfalcon.so"
