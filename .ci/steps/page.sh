#!/usr/bin/env bash
# Lints and type-checks the web page, and drives it in headless Chromium.
set -euo pipefail
source .ci/install.sh

apt_install chromium
npm_install typescript@5.9 oxlint@1 playwright-core@1
oxlint --deny-warnings mcp/web/page tests/page
tsc --noEmit --strict --allowJs --checkJs --target es2022 --module es2022 --moduleResolution bundler \
    --lib es2022,dom,dom.iterable --typeRoots none mcp/web/page/main.js
cargo build --workspace --locked
NODE_PATH=target/ci/node/node_modules node --test --test-concurrency=1 tests/page/*.test.mjs
