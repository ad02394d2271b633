"""Short mails about who sits where, and about what they have paid."""

from typing import Literal

from albion.reports.letters.notices import Notice


def open_for_joining(game: str, judge: str) -> Notice:
    return Notice(
        "The game is open for joining",
        f"You are the GM of {game}. Players join by mailing JOIN {game} to {judge}, and it starts "
        "when it is full. Reply with HELP to see what you can send.",
    )


def player_joined(game: str, address: str) -> Notice:
    return Notice("A player has joined", f"{address} has joined {game}.")


def standby_joined(address: str) -> Notice:
    return Notice("A standby has joined", f"{address} is waiting for a seat.")


def entered(game: str, seat: str, *, waiting: bool) -> Notice:
    what = "on the list of those waiting to play" if waiting else seat
    text = f"The GM has entered you in {game}: you are {what}. HELP lists what you can send."
    return Notice(f"You are in {game}", text)


def seated(game: str, seat: str) -> Notice:
    return Notice(f"You are {seat}", f"The GM has given you {seat} in {game}.")


def new_player(seat: str, address: str = "") -> Notice:
    news = f"{seat} has a new player"
    return Notice(news, f"{news}: {address}." if address else f"{news}.")


def replaced(game: str, seat: str, to: str = "another player") -> Notice:
    return Notice(f"You have left {game}", f"The GM has given {seat} to {to}.")


def ejected(game: str, seat: str, address: str) -> Notice:
    text = f"The GM has taken {address} out of the seat of {seat}."
    return Notice(f"You have left {game}", text)


def declared_gone(game: str, seat: str) -> Notice:
    return Notice(f"You have left {game}", f"The GM has declared that {seat} has dropped out.")


def dropped_out(seat: str, *, eliminated: bool) -> Notice:
    fate = "are destroyed by any attack" if eliminated else "stand"
    text = f"{seat} has dropped out. Until it has a new player, its units {fate}."
    return Notice(f"{seat} has dropped out", text)


def vacant(seat: str, news: str, *, offered: bool, for_gm: bool) -> Notice:
    text = news + " The seat has been offered to a commander." * offered
    text += f" To fill the seat, send REPLACE {seat} WITH and an address, or COMPUTER." * for_gm
    return Notice(f"{seat} is vacant", text)


def away(seat: str, leaves: str, returns: str) -> Notice:
    return Notice(f"{seat} will be away", f"Later deadlines skip from {leaves} to {returns}.")


def address_changed(
    seat: str, old: str, new: str, *, reader: Literal["old", "new", "gm"]
) -> Notice:
    moved = f"{seat}'s address is now {new}, in place of {old}."
    if reader == "gm":
        return Notice(f"{seat} has a new address", moved)
    if reader == "old":
        return Notice("Your address has been changed", f"{moved} If that is wrong, tell the GM.")
    text = f"{moved} From now on, reply only to this mail or a later one."
    return Notice("Your address has been changed", text, True)


def unit_lost(seat: str, waits_for: str = "") -> Notice:
    text = f"The seat of {seat} is no more."
    if waits_for:
        text += " You are on the waiting list again, "
        text += f"and are drafted when {waits_for} next needs you."
    return Notice("Your unit is lost", text)


def command_offered(power: str) -> Notice:
    return Notice(
        "You are offered the Supreme Command",
        f"{power} has no Supreme Commander, and you have served longest. To take the seat, and "
        "give up your unit, reply with ACCEPT COMMAND.",
    )


def payment(seat: str, amount: str, balance: str) -> Notice:
    text = f"{seat} has paid {amount}, and has {balance} in credit."
    return Notice("Your payment is recorded", text)


def credit_is_low(left: str) -> str:
    return f"Your credit is running low: {left} is left."


def arrears(credit: str, postage: str, *, plays: bool, last_move_used: bool) -> str:
    text = f"Your credit of {credit} does not cover a report's postage of {postage}."
    if not plays:
        return text
    if last_move_used:
        return f"{text} Your orders for further moves will not count until you have paid the GM."
    return f"{text} Your orders count for one more move, and then not until you have paid the GM."


def report_withheld(arrears: str) -> Notice:
    text = f"A report is out, but you are not sent it. {arrears}"
    return Notice("Your credit has run out", text, True)
