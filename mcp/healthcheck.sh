#!/bin/sh
# Succeeds if the server answers a tool call over MCP.
set -eu

# The token goes in through standard input, so that it is not in the list of processes.
printf 'Authorization: Bearer %s\n' "${GYRFALCON_TOKEN:-none}" |
    curl --silent --show-error --fail --noproxy '*' --max-time 8 --header @- --header 'Content-Type: application/json' \
        --data '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"list_projects"}}' \
        "${1:-http://127.0.0.1:8788/mcp}" |
    grep -q '"isError":false'
