"""A league described, to anybody and to its director."""

from albion.judge.leagues import terms
from albion.judge.leagues.league import League
from albion.judge.leagues.standings import Ledger
from albion.reports.league.standings import boards_text, standings_text
from albion.reports.prose import counted, listed, wrap


def in_a_line(league: League) -> str:
    record = league.record
    players = counted(len(record.numbers("player")), "player")
    return f"{league.name}: {record.terms.variant}, {players}, {league.state}."


def for_anybody(league: League) -> str:
    record = league.record
    may_join = record.rounds_left and record.terms.entry == "open"
    entering = f"To enter, send JOIN {league.name} AS and your name." * bool(may_join)
    lines = [in_a_line(league), terms.shown(record.terms), terms.promise(record.terms), entering]
    return _page([*map(wrap, lines), boards_text([*Ledger(league).seen_by().boards])])


def for_a_director(league: League) -> str:
    record, names, whole = league.record, league.names(), Ledger(league).whole
    people = (
        f"#{one.number} {one.name or '(no name)'}, {one.address or 'erased'}"
        + f" ({one.part})" * (one.part != "player")
        for one in record.entrants
    )
    apart = (f"Kept apart: {listed(names[n] for n in group)}." for group in record.apart)
    lines = [
        in_a_line(league),
        terms.shown(record.terms),
        f"Directed by {listed(record.directors) or 'nobody'}.",
        "\n".join(people),
        "\n".join(apart),
    ]
    table = standings_text(whole) * bool(record.rounds)
    return _page([*map(wrap, lines), boards_text([*whole.boards]), table])


def _page(paragraphs: list[str]) -> str:
    return "\n\n".join(one.rstrip() for one in paragraphs if one) + "\n"
