"""Group and opposed rolls, each as one snapshot."""

from bot.store.database import Connection
from bot.store.retention import prune


async def save(connection: Connection, contest: int, host: int, at: float, snapshot: str) -> None:
    await connection.execute(
        "REPLACE INTO contests VALUES (?, ?, ?, ?)", (contest, host, at, snapshot)
    )
    await prune(connection, "contests", host, at)


async def load(connection: Connection, contest: int) -> str | None:
    sql = "SELECT snapshot FROM contests WHERE id = ?"
    return next((row[0] for row in await connection.execute_fetchall(sql, (contest,))), None)
