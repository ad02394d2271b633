"""The version of the tables, and the way from one to the next."""

from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import BigInteger, Connection, Integer, MetaData, Table, create_engine, text

if TYPE_CHECKING:
    from alembic.config import Config

# Named here so that a judge whose tables are current need not import Alembic.
CURRENT = "0003"

MIGRATIONS = Path(__file__).with_name("migrations")


def version(connection: Connection) -> str | None:
    if not connection.dialect.has_table(connection, "alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return found


def known(version: str) -> bool:
    return any(file.name.startswith(f"{version}_") for file in MIGRATIONS.glob("versions/*.py"))


def upgrade(connection: Connection, to: str = "head") -> None:
    from alembic import command

    command.upgrade(configuration(connection), to)


def tables_at(version: str) -> list[Table]:
    """The tables of any release, each after those that it refers to."""
    engine, shapes = create_engine("sqlite://"), MetaData()
    with engine.begin() as connection:
        upgrade(connection, version)
        shapes.reflect(connection)
    engine.dispose()
    tables = [table for table in shapes.sorted_tables if table.name != "alembic_version"]
    for column in (column for table in tables for column in table.columns):
        column.type = column.type.as_generic()
        if isinstance(column.type, Integer):
            column.type = BigInteger()
    return tables


def configuration(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config
