"""The process that holds the tables. It is run as a script, so that it loads nothing but DuckDB.

Each line that it reads is a request in JSON, and each line that it writes is the answer.
"""

import decimal
import json
import os
import signal
import sys
from typing import Any


def _connect(inbox: str, megabytes: str) -> Any:
    import duckdb

    off = ["autoinstall_known_extensions", "autoload_known_extensions"]
    off += ["allow_community_extensions", "python_enable_replacements"]
    limits = {"temp_directory": "", "threads": 2, "memory_limit": f"{megabytes}MB"}
    config: dict[str, Any] = dict.fromkeys(off, False) | limits
    database = duckdb.connect(config=config)
    # A table arrives as a file in this folder, which is empty again before any query runs.
    database.execute("SET allowed_directories = ?", [[inbox + os.sep]])
    database.execute("SET enable_progress_bar = false; SET enable_external_access = false")
    database.execute("SET lock_configuration = true")
    return database


def _answer(database: Any, sql: str, most: int, is_trusted: bool) -> dict[str, Any]:
    statements = () if is_trusted else database.extract_statements(sql)
    if not is_trusted and [each.type.name for each in statements] != ["SELECT"]:
        return {"error": "", "kind": "not a select"}
    found = database.execute(sql)
    return {"names": [each[0] for each in found.description or ()], "rows": found.fetchmany(most)}


def _plain(value: Any) -> Any:
    return float(value) if isinstance(value, decimal.Decimal) else str(value)


def _send(line: str) -> None:
    sys.stdout.write(f"{line}\n")
    sys.stdout.flush()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C in a chat ends only the turn
    _send(str(os.getpid()))  # on Windows, a launcher may stand between us and our parent
    database = _connect(*sys.argv[1:])
    for line in sys.stdin:
        try:
            answer = json.dumps(_answer(database, *json.loads(line)), default=_plain)
        except Exception as error:
            answer = json.dumps({"error": str(error), "kind": type(error).__name__})
        _send(answer)


if __name__ == "__main__":
    main()
