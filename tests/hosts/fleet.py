"""Runs the queries of docs/fleet.md in DuckDB, in SQLite and optionally on Spark, and fails unless their rows agree.

Run it in the folder that holds the export `fleet`. SQLite reads the indexes themselves, and never the export.
"""

import argparse
import atexit
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import duckdb

CHECKOUT = Path(__file__).resolve().parents[2]
PAGE = (CHECKOUT / "docs/fleet.md").read_text(encoding="utf-8")

Rows = Sequence[Sequence[object]]
Engine = Callable[[str], Rows]


def code_blocks(language: str) -> list[str]:
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def quote(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def open_duckdb(setup: str) -> Engine:
    connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    connection.execute(setup)
    return lambda query: connection.execute(query).fetchall()


def open_sqlite(library: str, partitions: list[list[str]], tables: list[str], plain: Path) -> Engine:
    """Gathers the tables of all indexes in one ordinary database, with the stock shell and the loadable library."""
    libraries = (CHECKOUT / "sql/views/libraries.sql").read_text(encoding="utf-8")
    for position, (project, version, index) in enumerate(partitions):
        # An older index does not declare the view.
        script = [f"CREATE TEMP VIEW libraries AS {libraries};", f"ATTACH {quote(plain)} AS plain;"]
        for table in tables:
            into = f"CREATE TABLE plain.{table} AS" if position == 0 else f"INSERT INTO plain.{table}"
            source = "temp" if table == "libraries" else "main"
            keys = f"{quote(project)} AS project, {quote(version)} AS project_version"
            script.append(f"{into} SELECT *, {keys} FROM {source}.{table};")
        shell = ["sqlite3", "-bail", "-cmd", f".load {quote(library)}", index]
        subprocess.run(shell, input="\n".join(script), encoding="utf-8", check=True)
    connection = sqlite3.connect(plain)
    # SQLite's own changes only English letters.
    connection.create_function("lower", 1, lambda text: text and text.lower(), deterministic=True)
    return lambda query: connection.execute(query).fetchall()


def open_spark(master: str) -> Engine:
    from pyspark.sql import SparkSession  # type: ignore[import-not-found]

    # Otherwise Spark listens on the machine's outer address.
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    spark = SparkSession.builder.master(master).config("spark.ui.enabled", "false").getOrCreate()
    atexit.register(spark.stop)
    exec(code_blocks("python")[0], {"spark": spark})  # noqa: S102 (it is the manual that is tested)
    return lambda query: spark.sql(query).collect()


def common_rows(engines: dict[str, Engine], query: str) -> Rows:
    """The rows that SQLite gives. It ends the program if another engine gives others."""
    expected = engines["SQLite"](query)
    for name, engine in engines.items():
        difference = Counter(map(tuple, expected if name == "SQLite" else engine(query)))
        difference.subtract(map(tuple, expected))
        wrong = [(row, surplus) for row, surplus in difference.items() if surplus]
        if wrong:
            sys.exit(f"{name} and SQLite differ in {len(wrong)} rows, such as {wrong[:2]}, for\n{query}")
    return expected


def compare_cells(engines: dict[str, Engine], table: str) -> None:
    engines["DuckDB"](f"CREATE OR REPLACE VIEW {table} AS FROM fleet('{table}')")
    pair = {name: engines[name] for name in ["SQLite", "DuckDB"]}
    common_rows(pair, f"SELECT * FROM {table}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", required=True, help="the path of libgyrfalcon")
    parser.add_argument("--partition", required=True, nargs=3, action="append", metavar=("PROJECT", "VERSION", "INDEX"))
    parser.add_argument("--every-table", action="store_true", help="also compare every cell in DuckDB and SQLite")
    parser.add_argument("--spark", metavar="MASTER", help="such as local-cluster[2,1,1024], for two local workers")
    arguments = parser.parse_args()

    setup, clients, *questions = code_blocks("sql")
    tables = re.findall(r"CREATE VIEW (\w+)", setup)
    if arguments.every_table:
        tables = sorted({file.stem for file in Path("fleet").glob("*/*/*.parquet")})
    with tempfile.TemporaryDirectory() as scratch:
        engines = {
            "SQLite": open_sqlite(arguments.library, arguments.partition, tables, Path(scratch, "plain.db")),
            "DuckDB": open_duckdb(setup),
        }
        if arguments.spark:
            engines["Spark"] = open_spark(arguments.spark)
        for engine in engines.values():
            engine(clients)
        for number, question in enumerate(questions, 1):
            print(f"-- {number}")
            for row in common_rows(engines, question):
                print(" | ".join(map(str, row)))
        if arguments.every_table:
            for table in tables:
                compare_cells(engines, table)


if __name__ == "__main__":
    main()
