"""Query a gyrfalcon index of a 1C:Enterprise configuration through Python's sqlite3."""

import os
import sqlite3
import subprocess
import sys
from pathlib import Path

__all__ = ["load", "loadable_path"]

_FOLDER = Path(__file__).resolve().parent


def loadable_path() -> str:
    """Return the path of the SQLite extension."""
    return str(_FOLDER / "libgyrfalcon")


def load(connection: sqlite3.Connection) -> None:
    """Load the extension into a connection, and leave the loading of extensions switched off."""
    if not hasattr(connection, "enable_load_extension"):
        raise sqlite3.NotSupportedError(
            "this Python's sqlite3 cannot load extensions. Use the Python of python.org on Windows, "
            "of Homebrew or of your Linux distribution, or run `gyrfalcon export` for an ordinary database"
        )
    connection.enable_load_extension(True)
    try:
        connection.load_extension(loadable_path())
    finally:
        connection.enable_load_extension(False)


def main() -> int:
    """Run the gyrfalcon program with this process's arguments."""
    if sys.platform == "win32":
        return subprocess.call([_FOLDER / "gyrfalcon.exe", *sys.argv[1:]])
    os.execv(_FOLDER / "gyrfalcon", ["gyrfalcon", *sys.argv[1:]])
