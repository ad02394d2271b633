"""What people are told of their records, their ratings and their attendance."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from albion.reports.letters.notices import Notice
from albion.reports.prose import counted, listed, wrap

MOST_RATED = 100  # In a mail. Its reader's own row is always shown.


class Record(Struct, frozen=True):
    on_time: int
    late: int
    missed: int
    excused: int
    abandoned: int
    reliability: int | None  # Per cent. None until a move has been due.


class Ladder(Struct, frozen=True, order=True):
    """Games that are rated together."""

    anonymous: bool  # Then nobody may see another's figures: a change would tell who played.
    for_two: bool

    @property
    def title(self) -> str:
        kind = "two-player games" if self.for_two else "games of three or more"
        return f"anonymous {kind}" if self.anonymous else kind


class Rated(Struct, frozen=True):
    addresses: tuple[str, ...]
    name: str
    rating: int
    games: int
    reliability: int | None  # In this ladder's finished games.


def percent(reliability: int | None) -> str:
    return "-" if reliability is None else f"{reliability}%"


def _place(row: Rated, rows: Sequence[Rated]) -> int:
    return 1 + sum(other.rating > row.rating for other in rows)


def record_text(record: Record, ladders: Mapping[Ladder, Sequence[Rated]], address: str) -> str:
    """`address` is spelt plainly."""
    lines = [
        f"Moves on time: {record.on_time}",
        f"Moves late: {record.late}",
        f"Moves missed: {record.missed}",
        *[f"Moves that count neither way: {record.excused}"] * bool(record.excused),
        f"Games abandoned: {record.abandoned}",
        f"Reliability: {'none yet' if record.reliability is None else percent(record.reliability)}",
    ]
    ratings = [
        f"Rating in {ladder.title}: {row.rating}, from {counted(row.games, 'game')}"
        + ("" if ladder.anonymous else f" (place {_place(row, rows)} of {len(rows)})")
        for ladder, rows in ladders.items()
        for row in rows
        if address in row.addresses
    ]
    ratings = ratings or ["Rating: none, until you have finished a game with another person"]
    return "Your record:\n\n" + "".join(wrap(line, "  ") + "\n" for line in (*lines, *ratings))


def ratings_text(ladders: Mapping[Ladder, Sequence[Rated]], reader: str = "") -> str:
    """As anybody may see them. `reader` is an address, spelt plainly."""
    tables = [_table(one, rows, reader) for one, rows in ladders.items() if not one.anonymous]
    note = (
        "Anonymous games are left out. MY RECORD gives all your own figures, and SET NICKNAME and "
        "a name puts that name on your row."
    )
    return "\n\n".join([*(tables or ["No game has been rated yet."]), wrap(note)]) + "\n"


def _table(ladder: Ladder, rows: Sequence[Rated], reader: str) -> str:
    lines = [f"Ratings in {ladder.title}:", "", "  Place  Rating  Games  Reliable  Player"]
    for number, row in enumerate(rows):
        own = reader in row.addresses
        if own or number < MOST_RATED:
            name = f"{row.name} (you)".strip() if own else row.name or "(no nickname)"
            figures = f"{row.rating:>6}  {row.games:>5}  {percent(row.reliability):>8}"
            lines.append(f"  {_place(row, rows):>5}  {figures}  {name}")
    return "\n".join(lines)


def too_unreliable(wanted: int, reliability: int) -> str:
    return f"is for players with a reliability of {wanted}% or more, and yours is {reliability}%"


def too_new(wanted: int, played: int) -> str:
    return (
        f"is for players who have sent {counted(wanted, 'move')} here, and you have sent {played}"
    )


def misses_text(missed: Sequence[tuple[str, int]], excused: Sequence[tuple[str, int]]) -> str:
    text = f"Moves missed: {_by_seat(missed) or 'none'}."
    neither = "Counted neither way, as when a move is run before time is up"
    return f"{text} {neither}: {_by_seat(excused)}." if excused else text


def _by_seat(counts: Sequence[tuple[str, int]]) -> str:
    return ", ".join(f"{title} {n}" for title, n in counts)


def move_missed(seat: str, missed: int, limit: int) -> Notice:
    return Notice(
        "You have missed a move",
        f"You have missed {counted(missed, 'move')} as {seat}. In this game, a player who misses "
        f"{limit} is replaced. If you will be away, send ABSENT and the dates.",
        with_deadline=True,
    )


def missed_too_many(missed: int) -> str:
    return f"missed {counted(missed, 'move')}"


DID_NOT_ANSWER = "did not answer the roll call"


def seat_lost(game: str, seat: str, why: str) -> Notice:
    return Notice(
        f"You have left {game}",
        f"You {why}, so {seat} in {game} has been given away. Only the GM can bring you back.",
    )


def seat_taken_from(seat: str, address: str, why: str) -> Notice:
    return Notice(f"The player of {seat} is replaced", f"{address} {why}, and has lost {seat}.")


def roll_call(seat: str, game: str, closes: str) -> Notice:
    return Notice(
        "Roll call: please answer",
        f"Are you there to play {seat} in {game}? Reply with PRESENT by {closes}, or the seat goes "
        "to somebody else. Orders, press or any other reply will do as well.",
    )


def yet_to_answer(titles: Sequence[str], closes: str) -> str:
    if not titles:
        return "Everybody has answered the roll call."
    return f"The roll call closes on {closes}. Yet to answer: {listed(titles)}."


NOBODY_ANSWERED = Notice(
    "Nobody answered the roll call",
    "No player has answered the roll call. Mail may be going astray, so nobody is replaced.",
    with_deadline=True,
)
FIRST_MOVE_PUT_OFF = Notice(
    "The first move is put off",
    "Not everybody has answered the roll call, so the first move has its full length from now.",
    with_deadline=True,
)
