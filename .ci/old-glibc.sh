#!/usr/bin/env bash
# Runs a command with a `cc` that compiles and links against glibc 2.28, so that what it builds runs on older systems:
#
#     bash .ci/old-glibc.sh cargo xtask dist --glibc 2.28
#
# Cargo does not notice the change of `cc`, so start from an empty target/release.
set -euo pipefail
source .ci/install.sh

if ! command -v micromamba >/dev/null; then
    echo "old-glibc.sh needs micromamba on PATH, to install glibc 2.28." >&2
    exit 1
fi
prefix=$(dirname "$(conda_install sysroot_linux-64=2.28)")
export OLD_GLIBC_SYSROOT=$prefix/x86_64-conda-linux-gnu/sysroot

# -B and -L put the old C library before the system's, which Debian's gcc finds in spite of --sysroot.
# The system's libgcc_s may call a newer glibc. That does no harm: each machine has its own.
mkdir -p "$prefix/compiler"
cat >"$prefix/compiler/cc" <<'END'
#!/bin/sh
old=$OLD_GLIBC_SYSROOT
exec gcc --sysroot="$old" -B"$old/usr/lib64" -L"$old/usr/lib64" -L"$old/lib64" "$@" -Wl,--allow-shlib-undefined
END
chmod +x "$prefix/compiler/cc"
PATH="$prefix/compiler:$PATH" exec "$@"
