#!/usr/bin/env bash
# Runs the hooks that `install` writes for Windows in PowerShell.
set -euo pipefail
source .ci/install.sh

if ! command -v micromamba >/dev/null; then
    echo "hooks.sh needs micromamba on PATH, to install PowerShell." >&2
    exit 1
fi
powershell=$(conda_install powershell)

PATH="$powershell:$PATH" cargo test --workspace --locked --lib powershell_passes -- --ignored | grep 'powershell_passes.* ok$'
