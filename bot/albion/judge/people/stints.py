"""Who has held each seat of a game, and when."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from albion.store.records import Stint

if TYPE_CHECKING:
    from albion.judge.game.game import Game

COMPUTER, ERASED = "computer", "erased"  # In place of an address.


def up_to_date(game: "Game") -> tuple[Stint, ...]:
    """The record, with whatever has happened to the seats since it was last written."""
    stints = game.progress.stints
    if game.state == "forming" or (stints and not game.running):
        return stints
    held = [
        (seat.power, seat.unit, seat.address or COMPUTER)
        for seat in game.players
        if not seat.vacant
    ]
    recorded = {(one.power, one.unit, one.who) for one in stints if not one.ended}
    if recorded == set(held):
        return stints
    if not stints and game.progress.played:
        return _without_dates(game, held)
    now = game.phase_title
    return (
        *(
            one if one.ended or (one.power, one.unit, one.who) in held else replace(one, ended=now)
            for one in stints
        ),
        *(Stint(*one, began=now) for one in held if one not in recorded),
    )


def _without_dates(game: "Game", held: list[tuple[str, int, str]]) -> tuple[Stint, ...]:
    """For a game that began before this record was kept."""
    seated = {who for _, _, who in held}
    gone = (
        Stint(power, 0, who, ended="an unrecorded date")
        for who, power in game.progress.served.items()
        if who not in seated
    )
    return (*gone, *(Stint(*one) for one in held))


def rename(game: "Game", address: str, new: str) -> None:
    game.progress.stints = tuple(
        replace(one, who=new) if one.who == address else one for one in game.progress.stints
    )


def mask_those_who_left(game: "Game") -> None:
    """They will not hear that the game is no longer anonymous, so they stay so."""
    game.progress.stints = tuple(replace(one, masked=bool(one.ended)) for one in up_to_date(game))
