"""The tables. A change here needs a migration in `migrations/versions`."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

from albion.store.columns import Id, Moment, Words

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)

# One row: when the judge was set up. Older mail in its mailbox is somebody else's.
judge = Table(
    "judge",
    metadata,
    Column("founded", Moment, primary_key=True),
    Column("upgraded", Moment),  # From a release that kept mail for ever. Its life starts here.
)

variants = Table(
    "variants",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("definition", Text, nullable=False),
)

games = Table(
    "games",
    metadata,
    Column("id", Id, primary_key=True),
    Column("name", Text, nullable=False),
    Column("variant", Text, ForeignKey("variants.digest"), nullable=False),
    Column("state", Text, nullable=False, index=True),
    Column("settings", Text, nullable=False),
    Column("progress", Text, nullable=False),
    Column("phase_id", Id),
    Column("wake_at", Moment, index=True),  # The next time that a deadline or reminder is due.
    Column("practice", Boolean),  # One person against the computer. It counts for nothing.
)

# A game's own name and its aliases, so that no two games answer to the same one.
names = Table(
    "names",
    metadata,
    Column("folded", Words, primary_key=True),
    Column("written", Words, nullable=False),
    Column("game_id", Id, ForeignKey("games.id"), nullable=False, index=True),
)

seats = Table(
    "seats",
    metadata,
    Column("id", Id, primary_key=True),
    Column("game_id", Id, ForeignKey("games.id"), nullable=False, index=True),
    Column("address", Words, index=True),  # Spelt plainly. This and `key` are to be looked up.
    Column("key", Words, unique=True),
    Column("details", Text, nullable=False),
    sqlite_autoincrement=True,  # Press and mail name seats by id, so none is used twice.
)

phases = Table(
    "phases",
    metadata,
    Column("id", Id, primary_key=True),
    Column("game_id", Id, ForeignKey("games.id"), nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("position", Text, nullable=False),
    Column("opened", Moment, nullable=False),
    Column("played", Moment),
    Column("used", Text),
    Column("outcome", Text),
    Column("superseded", Moment),
)

submissions = Table(
    "submissions",
    metadata,
    Column("id", Id, primary_key=True),
    Column("phase_id", Id, ForeignKey("phases.id"), nullable=False, index=True),
    Column("seat", Text, nullable=False),
    Column("given", Moment, nullable=False),
    Column("source", Text, nullable=False),
    Column("entries", Text, nullable=False),
)

# What the computer is to work out for a game's open phase, a row to a seat.
plans = Table(
    "plans",
    metadata,
    Column("game_id", Id, ForeignKey("games.id"), primary_key=True),
    Column("seat", Text, primary_key=True),
    Column("phase_id", Id, nullable=False),
    Column("stand_in", Boolean, nullable=False),
    Column("asked", Moment, nullable=False),
    Column("failures", Integer, nullable=False),
    Column("worker", Text),
    Column("leased_until", Moment),
    Column("orders", Text),
)

press = Table(
    "press",
    metadata,
    Column("id", Id, primary_key=True),
    Column("game_id", Id, ForeignKey("games.id"), nullable=False, index=True),
    Column("phase", Text, nullable=False),  # By name, so that a rollback loses none.
    Column("written", Moment, nullable=False),
    Column("kind", Text, nullable=False),
    Column("address", Words, nullable=False),
    Column("author", Words, nullable=False),
    Column("dateline", Words, nullable=False),
    Column("text", Words, nullable=False),
)

conversations = Table(
    "conversations",
    metadata,
    Column("tag", Words, primary_key=True),
    Column("details", Text, nullable=False),
)

# Both are spelt plainly. Mail from the first counts as mail from the second, and not the reverse.
other_addresses = Table(
    "other_addresses",
    metadata,
    Column("address", Words, primary_key=True),
    Column("writes_for", Words, primary_key=True, index=True),
)

# SET ADDRESS has moved a seat from one to the other, so they are one person's. Spelt plainly.
former_addresses = Table(
    "former_addresses",
    metadata,
    Column("address", Words, primary_key=True),
    Column("became", Words, primary_key=True),
)

# A row to each seat in each move, and one to each seat that was abandoned.
attendance = Table(
    "attendance",
    metadata,
    Column("id", Id, primary_key=True),
    Column("game_id", Id, ForeignKey("games.id"), nullable=False, index=True),
    Column("phase_id", Id),  # A rollback of it voids the row.
    Column("seat", Text, nullable=False),
    Column("address", Words, index=True),  # Spelt plainly.
    Column("mark", Text, nullable=False),
)

nicknames = Table(
    "nicknames",
    metadata,
    Column("folded", Words, primary_key=True),
    Column("written", Words, nullable=False),
    Column("address", Words, nullable=False),  # Spelt plainly.
)

waiting_list = Table(
    "waiting_list",
    metadata,
    Column("address", Words, primary_key=True),  # Spelt plainly.
    Column("written", Words, nullable=False),
    Column("since", Moment, nullable=False),
)

invitations = Table(
    "invitations",
    metadata,
    Column("token", Words, primary_key=True),
    Column("address", Words, nullable=False),
    Column("key", Words, nullable=False),
    Column("moves", Boolean, nullable=False),
    Column("asked", Moment, nullable=False),
)

log = Table(
    "log",
    metadata,
    Column("id", Id, primary_key=True),
    Column("game_id", Id, ForeignKey("games.id"), nullable=False, index=True),
    Column("at", Moment, nullable=False),
    Column("text", Words, nullable=False),
)

leagues = Table(
    "leagues",
    metadata,
    Column("id", Id, primary_key=True),
    Column("folded", Words, nullable=False, unique=True),
    Column("details", Text, nullable=False),
    Column("due", Boolean, nullable=False),  # A round is to be started, or standings sent.
    Column("retry_at", Moment),
)

league_people = Table(
    "league_people",
    metadata,
    Column("address", Words, primary_key=True),  # Spelt plainly, to be looked up.
    Column("league_id", Id, ForeignKey("leagues.id"), primary_key=True),
)

league_boards = Table(
    "league_boards",
    metadata,
    Column("game_id", Id, ForeignKey("games.id"), primary_key=True),
    Column("league_id", Id, ForeignKey("leagues.id"), nullable=False),
    Column("scored_in", Id, nullable=False),  # Its last phase when it was scored, or 0.
)

inbox = Table(
    "inbox",
    metadata,
    Column("id", Id, primary_key=True),
    Column("fingerprint", Text, nullable=False, unique=True),
    Column("arrived", Moment, nullable=False),
    Column("way", Text, nullable=False),
    Column("envelope_sender", Words),
    Column("sender", Words, index=True),
    Column("key", Words),
    Column("game_id", Id),  # No foreign key: taking a mail must not wait for the game's lock.
    Column("state", Text, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("token", Words, index=True),
    Column("held", Text),
    Column("error", Words),
    Column("raw", LargeBinary, nullable=False),
    Column("thread", Words),
    Index(None, "state", "game_id"),
)

pictures = Table(
    "pictures",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("subject", Text, nullable=False),
    Column("png", LargeBinary),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Id, primary_key=True),
    Column("message_id", Words, nullable=False, unique=True),
    Column("written", Moment, nullable=False),
    Column("address", Words, nullable=False),
    Column("game_id", Id),
    Column("seat_id", Id, index=True),
    Column("phase_id", Id),
    Column("priority", Integer, nullable=False),
    Column("state", Text, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("tried", Moment, index=True),  # When it was last handed to the server.
    Column("next_try", Moment),  # While it is being sent: when the lease runs out.
    Column("worker", Text),
    Column("error", Words),
    Column("picture", Text),
    Column("content", Text, nullable=False),
    Column("bulk", Boolean),  # It waits when the day's quota runs short.
    Index(None, "state", "priority", "id"),
    Index(None, "address", "id"),
    sqlite_autoincrement=True,
)

mailboxes = Table(
    "mailboxes",
    metadata,
    Column("name", Words, primary_key=True),
    Column("emptied", Moment),  # When the last poll that succeeded began.
    Column("failing", Boolean, nullable=False),
    Column("error", Words),
    Column("worker", Text),
    Column("leased_until", Moment),
    Column("skew", Integer),  # How many seconds its clock was last seen to be ahead of ours.
)

bookmarks = Table(
    "bookmarks",
    metadata,
    Column("mailbox", Words, ForeignKey("mailboxes.name"), primary_key=True),
    Column("folder", Words, primary_key=True),
    Column("validity", BigInteger, nullable=False),
    Column("uid", BigInteger, nullable=False),
)

# Mail that a mailbox lists and will not hand over.
withheld = Table(
    "withheld",
    metadata,
    Column("mail_id", Id, primary_key=True, autoincrement=False),  # Its stand-in in the inbox.
    Column("mailbox", Words, nullable=False),
    Column("folder", Words, nullable=False),
    Column("validity", BigInteger, nullable=False),
    Column("uid", BigInteger, nullable=False),
    Column("found", Moment, nullable=False),
    Column("tried", Moment, nullable=False),
)

# Counts toward the limits on replies and on sending.
tallies = Table(
    "tallies",
    metadata,
    Column("name", Words, primary_key=True),
    Column("until", Moment, nullable=False, index=True),
    Column("count", Integer, nullable=False),
)
