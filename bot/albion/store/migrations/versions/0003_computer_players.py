"""The computer's plans, and which games are practice."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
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
