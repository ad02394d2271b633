"""The computer's plans, practice games, leagues, and people's records."""

import sqlalchemy as sa
from alembic import op

from albion.store.migrations.earlier_moves import fill_attendance

revision = "0003"
down_revision = "0002"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _add_leagues()
    _people()
    op.add_column("games", sa.Column("practice", sa.Boolean(), nullable=True))
    op.create_table(
        "plans",
        sa.Column("game_id", _ID, nullable=False),
        sa.Column("seat", sa.Text(), nullable=False),
        sa.Column("phase_id", _ID, nullable=False),
        sa.Column("stand_in", sa.Boolean(), nullable=False),
        sa.Column("asked", sa.DateTime(), nullable=False),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("worker", sa.Text(), nullable=True),
        sa.Column("leased_until", sa.DateTime(), nullable=True),
        sa.Column("orders", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_plans_game_id")),
        sa.PrimaryKeyConstraint("game_id", "seat", name=op.f("pk_plans")),
    )


def _people() -> None:
    op.create_table(
        "former_addresses",
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("became", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("address", "became", name=op.f("pk_former_addresses")),
    )
    op.create_table(
        "attendance",
        sa.Column("id", _ID, nullable=False),
        sa.Column("game_id", _ID, nullable=False),
        sa.Column("phase_id", _ID, nullable=True),
        sa.Column("seat", sa.Text(), nullable=False),
        sa.Column("address", sa.Text(), nullable=True),
        sa.Column("mark", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_attendance_game_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_attendance")),
    )
    op.create_index(op.f("ix_attendance_game_id"), "attendance", ["game_id"])
    op.create_index(op.f("ix_attendance_address"), "attendance", ["address"])
    op.create_table(
        "nicknames",
        sa.Column("folded", sa.Text(), nullable=False),
        sa.Column("written", sa.Text(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("folded", name=op.f("pk_nicknames")),
    )
    op.create_table(
        "waiting_list",
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("written", sa.Text(), nullable=False),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("address", name=op.f("pk_waiting_list")),
    )
    fill_attendance(op.get_bind())


def _add_leagues() -> None:
    op.create_table(
        "leagues",
        sa.Column("id", _ID, nullable=False),
        sa.Column("folded", sa.Text(), nullable=False),
        sa.Column("details", sa.Text(), nullable=False),
        sa.Column("due", sa.Boolean(), nullable=False),
        sa.Column("retry_at", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_leagues")),
        sa.UniqueConstraint("folded", name=op.f("uq_leagues_folded")),
    )
    op.create_table(
        "league_people",
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("league_id", _ID, nullable=False),
        sa.ForeignKeyConstraint(["league_id"], ["leagues.id"], op.f("fk_league_people_league_id")),
        sa.PrimaryKeyConstraint("address", "league_id", name=op.f("pk_league_people")),
    )
    op.create_table(
        "league_boards",
        sa.Column("game_id", _ID, nullable=False),
        sa.Column("league_id", _ID, nullable=False),
        sa.Column("scored_in", _ID, nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], op.f("fk_league_boards_game_id")),
        sa.ForeignKeyConstraint(["league_id"], ["leagues.id"], op.f("fk_league_boards_league_id")),
        sa.PrimaryKeyConstraint("game_id", name=op.f("pk_league_boards")),
    )
