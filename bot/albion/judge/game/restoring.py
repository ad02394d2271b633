"""Orders that were sent for a phase which the GM has since changed, or taken back."""

from collections.abc import Sequence

from msgspec.structs import replace

from albion.judge.game.game import Game
from albion.judge.game.order_file import OrderFile, entries_of, read_for
from albion.reading.orders import accepted
from albion.reports.letters import notices
from albion.reports.notation import write_entry
from albion.store import phases
from albion.store.records import Sent


def standing(game: Game, file: OrderFile) -> list[Sent]:
    """Only what stands: an order that it replaced must not come back if it becomes illegal."""
    return [
        Sent(seat.name, max(one.given for one in sent), "player", entries_of(file.of(seat)))
        for seat in game.players
        if (sent := file.sent_by(seat))
    ]


def file_what_is_legal(game: Game, earlier: Sequence[Sent]) -> None:
    seats = {seat.name: seat for seat in game.players}
    for sent in earlier:
        if seat := seats.get(sent.seat):
            typed = [str(entry) for entry in sent.entries]
            legal = [one for one in accepted(read_for(game, seat, typed)) if str(one) in typed]
            game.file.add(replace(sent, entries=tuple(legal)))


def tell_of_losses(game: Game, earlier: Sequence[Sent]) -> None:
    seats = {seat.name: seat for seat in game.players if seat.holder}
    for sent in earlier:
        if seat := seats.get(sent.seat):
            kept = {*map(str, entries_of(game.file.of(seat)))}
            if lost := [entry for entry in sent.entries if str(entry) not in kept]:
                lines = [write_entry(game.variant, entry, game.notation(seat)) for entry in lost]
                game.tell([seat], notices.no_longer_legal(game.phase_title, lines))


def restore_later_orders(game: Game) -> None:
    """If the game has come again to a phase that a rollback undid, so have its orders."""
    connection, position = game.transaction.connection, game.phase.position
    undone = phases.undone(connection, game.record.id, str(position.phase))
    if undone and not undone[0].played and undone[0].position != position:
        _restore_on_another_board(game, OrderFile(game, undone[0]))
    elif same := next((one for one in undone if one.position == position), None):
        gone = [seat.name for seat in game.players if seat.gone and not same.played]
        for sent in phases.sent(connection, same.id):
            if sent.source not in ("ahead", "stand-in") and sent.seat not in gone:
                game.file.add(sent)


def _restore_on_another_board(game: Game, old: OrderFile) -> None:
    people = {
        seat.name: seat
        for seat in game.players
        if not seat.gone
        and any(sent.source in ("player", "gm", "loose") for sent in old.sent_by(seat))
    }
    earlier = [sent for sent in standing(game, old) if sent.seat in people and sent.entries]
    file_what_is_legal(game, earlier)
    tell_of_losses(game, earlier)
    for seat in (people[sent.seat] for sent in earlier):
        seat.turn.unsure = bool(seat.holder)  # They were given for another position.
