"""Calls every tool through the Python SDK, in both eras of the protocol and on both transports.

Usage: call_every_tool.py PROGRAM INDEX_DIR URL. The folder holds sample.db, and URL serves that folder.
"""

import asyncio
import json
import shutil
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters

CODE = "Процедура Проба()\n\tПолив.Полить(1);\nКонецПроцедуры"

# The arguments of each tool, and a text that its answer must hold.
CALLS = {
    "kb_1c": ({"query": "полив"}, "яблонь"),
    "find": ({"query": "ПолитьРяд"}, "Полив.ПолитьРяд"),
    "object": ({"name": "Справочник.Сорта"}, "Catalog.Сорта"),
    "assist_bsl": ({"task": "полить ряд"}, "ПолитьРяд"),
    "callers": ({"method": "Полив.Полить"}, "ПолитьРяд"),
    "impact": ({"symbol": "Полив.Норма"}, "Полив.Полить"),
    "read": ({"method": "Полив.Норма"}, "ЛюбитВлагу"),
    "project_practices": ({}, "rows"),
    "standards_1c": ({"view": "practices"}, "rows"),
    "overrides": ({}, "total"),
    "movements": ({"document": "СборУрожая"}, "declared"),
    "detect_changes": ({}, "Погода"),
    "grep": ({"pattern": "БудетДождь"}, "CommonModules/Полив"),
    "schema": ({"table": "calls"}, "callee"),
    "coverage": ({}, "resolved_share"),
    "sql": ({"query": "SELECT name FROM roots"}, "Сад"),
    "check_bsl": ({"source": CODE}, "checked_calls"),
    "list_projects": ({}, "Сад"),
    "delete_project": ({"project": "spare"}, "deleted"),
    "rebuild_index": ({}, "completed"),
    "upgrade": ({"old": "sample"}, "not_compared"),
}


async def call(client, name, arguments):
    while True:
        result = await client.call_tool(name, {"project": "sample", **arguments})
        (item,) = result.content
        assert not result.is_error, f"{name}: {item.text}"
        if json.loads(item.text).get("status") != "running":
            return item.text
        await asyncio.sleep(0.1)


async def session(server, mode, version, folder):
    shutil.copy(folder / "sample.db", folder / "spare.db")
    async with Client(server, mode=mode, read_timeout_seconds=60) as client:
        assert client.protocol_version == version, client.protocol_version
        names = [tool.name for tool in (await client.list_tools()).tools]
        assert names, "no tool is listed"
        for name in names:
            assert name in CALLS, f"add a call of {name} to this file"
            arguments, expected = CALLS[name]
            text = await call(client, name, arguments)
            assert expected in text, f"{name}: no {expected} in {text}"
        assert (await client.call_tool("read", {"metod": "x"})).is_error
    return names


async def main(program, folder, url):
    stdio = StdioServerParameters(command=program, args=["serve", "--index-dir", folder, "--allow-rebuild"])
    for transport, server in [("stdio", stdio), ("HTTP", url)]:
        for mode, version in [("legacy", "2025-11-25"), ("auto", "2026-07-28")]:
            names = await session(server, mode, version, Path(folder))
            print(f"{transport}, {version}: {len(names)} tools answered")
    assert names == list(CALLS), f"tools are missing or out of order: {names}"


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
