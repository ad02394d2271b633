"""Commands that are given by whoever runs the judge instead of by mail."""

from collections.abc import Sequence

from albion.judge.commands.context import Context, Proof, Sender
from albion.judge.commands.dispatch import carry_out, make_offers
from albion.judge.commands.player.press_audience import board_of
from albion.judge.commands.receipt import receipt_text
from albion.judge.game.installation import Installation
from albion.judge.game.transaction import working
from albion.reading.commands.divide import Section, divide
from albion.same_address import plain_address
from albion.store.addresses import writes_for


def as_gm(installation: Installation, name: str, lines: Sequence[str]) -> tuple[str, bool]:
    """The reply that a mail would have had, and whether all went well."""
    with working(installation) as transaction:
        game = transaction.named(name)
        seat, now = game.gms[0], transaction.now
        addresses = frozenset([plain_address(seat.address)])
        # There is nobody to ask, so whatever would be held is meant.
        sender = Sender(seat.address, addresses, now, Proof.STRONG, game, seat, says="send")
        return _carry_out(Context(transaction, sender), divide(lines, board_of(game)))


def as_person(installation: Installation, address: str, lines: Sequence[str]) -> tuple[str, bool]:
    """The same for a proven mail from this address, which is for no one game."""
    with working(installation) as transaction:
        theirs = writes_for(transaction.connection, address)
        sender = Sender(address, theirs, transaction.now, Proof.STRONG)
        return _carry_out(Context(transaction, sender), divide(lines))


def _carry_out(context: Context, sections: Sequence[Section]) -> tuple[str, bool]:
    receipt = carry_out(context, list(enumerate(sections)))
    make_offers(context)
    failed = receipt.problems or any(one.problems or one.unfiled for one in receipt.reports)
    went_well = not failed and bool(receipt.answers or receipt.reports)
    return receipt_text(context, by_mail=False), went_well
