"""Short mails about a game's clock, and about trouble with mail."""

from collections.abc import Sequence

from msgspec import Struct

from albion.reports.prose import counted, listed


class Notice(Struct, frozen=True):
    subject: str
    text: str
    with_deadline: bool = False  # It ends with the deadline, in each reader's own zone.


def pad_invitation(link: str) -> str:
    words = (
        "You can tap your orders on a map. The link holds your key: delete it if you forward this."
    )
    return link and f"{words}\n{link}"


def reminder(seat: str, phase: str, on_file: str, *, late: bool, pad: str = "") -> Notice:
    news = "is late, and the game is waiting" if late else "still has orders to send"
    text = f"{seat} {news}. Reply to this mail with them.\n\n{on_file}"
    text += pad and f"\n\n{pad_invitation(pad)}"
    return Notice(f"{'Late' if late else 'Reminder'}: orders for {phase}", text, True)


def orders_are_late(phase: str, seats: Sequence[str], *, for_ever: bool) -> Notice:
    """For the GM. `seats` is empty if the reader may not know who is late."""
    whose = f" from {listed(seats)}" if seats else ""
    until = "they come, or you send PROCESS" if for_ever else "grace ends"
    text = f"Orders are late{whose}. The game waits until {until}."
    return Notice(f"Late orders for {phase}", text, True)


def paused_for_silence(phase: str) -> Notice:
    return Notice(
        "The game is paused",
        f"Nobody sent orders for {phase}, so nothing has been adjudicated and the game is paused. "
        "Orders are still taken. The GM restarts the clock with RESUME.",
    )


MAILBOX_IS_DOWN = "the judge cannot reach its mailbox, which may hold orders"


def mail_is_unread(numbers: Sequence[int]) -> str:
    return f"a mail that came in time could not be read (number {listed(map(str, numbers))})"


def adjudication_failed(error: Exception) -> str:
    return f"the judge failed in adjudicating it ({type(error).__name__})"


def deadline_held(phase: str, why: str) -> Notice:
    return Notice(
        f"The deadline for {phase} is being held",
        f"{phase} has not been run, because {why}. The judge keeps trying, and no order that came "
        "in time will be lost. Whoever runs the judge can see more with `albion status`. To run "
        "the phase with the orders now on file, send PROCESS.",
    )


PUT_OFF_FOR_DOWNTIME = Notice(
    "The deadline has been put off",
    "The judge has been out of reach, and orders may still be on their way to it.",
    True,
)
TIME_FOR_A_NEWCOMER = Notice(
    "The deadline is extended", "A new player has been seated, and needs time to order.", True
)
EXTENDED = Notice("The deadline is extended", "The GM has put off the deadline.", True)
DEADLINE_MOVED = Notice("The deadline has moved", "The GM has moved the deadline.", True)
GRACE_MOVED = Notice("Grace has changed", "The GM has moved the end of grace.", True)
PAUSED = Notice("The game is paused", "The GM has stopped the clock.", True)
RESUMED = Notice("The game goes on", "The GM has restarted the clock.", True)


def earliest_start(phase: str, when: str) -> Notice:
    text = f"{phase} will not be run early before {when}."
    return Notice("The earliest start is set", text, True)


def settings_changed(changes: str) -> Notice:
    return Notice("The game's settings have changed", f"The GM has set {changes}.")


def also_known_as(game: str, name: str) -> Notice:
    return Notice(f"Also known as {name}", f"{game} is also known as {name}.")


def entered_by_the_gm(phase: str, on_file: str, unused: int) -> Notice:
    """The GM's other lines may concern other powers, so the player sees none of them."""
    told = f" The GM has been told of {counted(unused, 'line')} that could not be used."
    text = f"The GM entered orders for you.{told if unused else ''}\n\n{on_file}"
    return Notice(f"The GM entered your orders for {phase}", text, True)


def set_aside(number: int, seat: str) -> Notice:
    return Notice(
        f"A mail from {seat} has been set aside",
        f"The judge failed in reading mail {number}, from {seat}. It is kept whole, and this "
        "game's deadline waits for it. Whoever runs the judge can read it with "
        f"`albion queue show {number}`. Enter any orders in it with ORDERS FOR, and send PROCESS "
        "when the phase is due.",
    )


def withheld(seat: str) -> Notice:
    return Notice(
        f"A mail from {seat} cannot be fetched",
        f"The judge's mailbox has a mail from {seat}, but its server will not hand it over. The "
        "judge keeps asking for it, and this game's deadline waits. If it comes, it counts from "
        f"when it arrived. Otherwise have {seat} send it again, and send PROCESS when the phase is "
        "due.",
    )


def withheld_from_anyone(minutes: int) -> Notice:
    return Notice(
        "A mail cannot be fetched",
        "The judge's mailbox has a new mail, but its server will not hand it over or say who sent "
        "it. It may be from one of your players: anyone who has sent orders and had no receipt "
        "should send them again. The judge keeps asking for the mail, but waits no more than "
        f"{minutes} minutes before running a phase without it. To give more time, send EXTEND.",
        True,
    )


def unreachable(seat: str, address: str, reason: str, *, plays: bool) -> Notice:
    text = f"Mail to {seat} at {address} did not arrive."
    if reason:
        text += f" The reason given was: {reason[:300]}"
    if plays:
        text += f"\n\nTo use another address, send REPLACE {seat} WITH and the address."
    return Notice(f"{seat} is unreachable", text)


def the_gm_says(reason: str) -> str:
    return f' The GM gives this reason: "{reason}"' if reason else ""


def played_again(reason: str) -> str:
    return f"These results replace those sent before.{the_gm_says(reason)}"


def no_longer_legal(phase: str, orders: Sequence[str]) -> Notice:
    return Notice(
        f"Some of your orders for {phase} no longer stand",
        f"The position is not the one for which you gave them, and it does not allow "
        f"{listed(orders)}. Any others that you sent are on file again.",
    )
