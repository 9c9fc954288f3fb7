#!/usr/bin/env bash
# Lints and type-checks the grammars.
set -euo pipefail
source .ci/install.sh

npm_install typescript@5.9 oxlint@1 tree-sitter-cli@0.26
oxlint --deny-warnings vendor/*/grammar.js
for grammar in vendor/*/grammar.js; do
    tsc --noEmit --strict --allowJs --checkJs --target es2022 --module commonjs --lib es2022 \
        "$grammar" target/ci/node/node_modules/tree-sitter-cli/dsl.d.ts
done
