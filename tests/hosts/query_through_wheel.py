"""Queries an index of tests/sample through the installed wheel. The argument is the index."""

import sqlite3
import sys

import gyrfalcon

connection = sqlite3.connect(sys.argv[1])
gyrfalcon.load(connection)
assert connection.execute("SELECT count(*) FROM calls WHERE callee = 'полив.полить'").fetchone() == (3,)
