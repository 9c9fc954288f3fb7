#!/usr/bin/env bash
# Makes the release archive and the wheel for glibc 2.28, from unoptimised code, and tries them.
set -euo pipefail
source .ci/install.sh

pip_install ruff==0.17.8 'mypy==1.*'
ruff check --no-cache --line-length 120 ext/python tests/hosts/query_through_wheel.py
mypy --strict --cache-dir target/ci/mypy ext/python/gyrfalcon tests/hosts/query_through_wheel.py

# Linking decides which glibc a file needs, so only the two files are made again, and not all that they are made of.
touch mcp/cli/src/main.rs ext/library.rs
bash .ci/old-glibc.sh cargo xtask dist --dev --glibc 2.28
refusal=$(cargo xtask dist --dev --glibc 2.17 2>&1) && exit 1
grep 'which is newer than 2.17' <<<"$refusal"

bash .ci/try-packages.sh
