"""Deleting a user's or a server's rows from whichever tables have them, so that no new table is missed."""

from collections.abc import Iterator
from sqlite3 import Connection

OWNER_COLUMNS = ("user", "owner")  # a row with a user's id in one of these is theirs
ROWS_AT_ONCE = 20


def _tables(db: Connection) -> dict[str, list[str]]:
    """Each with the columns that single out a row."""
    query = (
        "SELECT t.name, c.name FROM sqlite_master AS t LEFT JOIN pragma_table_info(t.name) AS c ON pk"
        " WHERE t.type = 'table'"
    )
    keys: dict[str, list[str]] = {}
    for table, column in db.execute(query):
        keys.setdefault(table, []).append(column or "rowid")
    return keys


def _columns(db: Connection, table: str) -> set[str]:
    return {name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", (table,))}


def _delete_one(db: Connection, table: str, key: list[str], where: dict[str, int]) -> bool:
    columns, condition = ", ".join(key), " AND ".join(f"{column} = :{column}" for column in where)
    query = f"DELETE FROM {table} WHERE ({columns}) = (SELECT {columns} FROM {table} WHERE {condition})"
    return bool(db.execute(query, where).rowcount)


def delete_users_rows(db: Connection, user: int, servers: list[int]) -> Iterator[None]:
    """Pauses after each row. It goes server by server, since that is how the keys begin."""
    for table, key in _tables(db).items():
        columns = _columns(db, table)
        for column in columns.intersection(OWNER_COLUMNS):
            for scope in [{"server": server} for server in servers] if "server" in columns else [{}]:
                while _delete_one(db, table, key, scope | {column: user}):
                    yield
                yield


def delete_some_of(db: Connection, server: int) -> bool:
    """A few rows, which may be large. False once the server has none."""
    for table, key in _tables(db).items():
        if "server" in _columns(db, table) and sum(
            _delete_one(db, table, key, {"server": server}) for _ in range(ROWS_AT_ONCE)
        ):
            return True
    return False
