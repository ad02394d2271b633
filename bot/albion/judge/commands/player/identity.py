"""Lines that say who is writing. They have done their work before the mail is acted on."""

from albion.judge.commands.context import Context
from albion.judge.commands.mailed_orders import take_text
from albion.judge.commands.registry import Role, command
from albion.judge.game.errors import Declined
from albion.judge.game.seats.seating import is_the_seat, named_by
from albion.reading.commands.requests import Confirm, InGame, Password, SignOn
from albion.reports.letters.confirmation import NOTHING_WAITS


@command(InGame, allowed=Role.ANYONE, divides=True)
def in_game(request: InGame | SignOn, context: Context) -> None:
    """GAME vienna: say which game a new mail is for. A reply needs no such line."""
    named, game, seat = named_by(context.transaction, request), context.game, context.seat
    if not named:
        raise Declined("There is no such game.")
    if not game or not seat:
        return
    if named.game_id == game.record.id and is_the_seat(game, seat, named.seat):
        context.progress = "seat named"
        return
    own = f"{game.title(seat)} in {game.name}"
    if context.progress == "seat named":
        context.progress = "finished"
        raise Declined(f"A mail is for one seat, and this is for {own}. The rest was not read.")
    raise Declined(
        f"You replied to a mail to {own}, so that is the seat for which your mail was read. For "
        "another, reply to one of its own mails, and check the orders on file here."
    )


@command(SignOn, allowed=Role.ANYONE, divides=True)
def sign_on(request: SignOn, context: Context) -> None:
    """SIGNON fvienna password: the same, as France, and with your password. SIGNOFF ends a mail."""
    in_game(request, context)


@command(Password, allowed=Role.ANYONE)
def password(request: Password, context: Context) -> str | None:
    """PASSWORD word: prove a new mail, or a command that needs more than a reply does."""
    if context.seat and context.seat.holder and not context.seat.holder.password:
        return "You have no password yet. To choose one, send SET PASSWORD and a word."
    return None


@command(Confirm, allowed=Role.ANYONE)
def confirm(request: Confirm, context: Context) -> None:
    """CONFIRM, or YES: in reply to the judge's question, let a held mail or an order count."""
    offers = context.seat.turn.offers if context.seat and not context.sender.thread else ()
    if not any(len(offer.options) == 1 for offer in offers):
        raise Declined(NOTHING_WAITS)
    take_text(context, ["YES"])
