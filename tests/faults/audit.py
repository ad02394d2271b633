"""The promises, checked against what the players received and against the database."""

import re
from collections import Counter, defaultdict
from datetime import timedelta

from sqlalchemy import select

from albion.store.tables import games, outbox, phases, submissions
from tests.club import Mail
from tests.faults.site import POWERS, address


def audit(site, letters, length, steps_back):
    """Returns some figures, if every promise was kept."""
    copies = defaultdict(list)
    for received in site.smtp.received:
        copies[re.search(rb"(?im)^Message-ID: (\S+)", received.raw)[1].decode()].append(received)
    mails = [Mail(same[0].raw) for same in copies.values()]
    every_reply_has_gone(site, copies)
    receipts = every_mail_has_acted_once(site, letters, mails)
    played = every_phase_has_run_once(site, mails)
    in_time = [one for one in letters if _was_in_time(one, played, length, steps_back)]
    lost = [one for one in in_time if not _took_the_order(receipts[one.message_id])]
    assert not lost, f"orders that came in time were refused: {lost}"
    return {
        "mails acknowledged": len(letters),
        **{f"  by {way}": n for way, n in sorted(Counter(one.way for one in letters).items())},
        "  surely in time, and all counted": len(in_time),
        "phases run": sum(map(len, played.values())),
        "mails sent": len(copies),
        "  more than once": sum(len(same) > 1 for same in copies.values()),
    }


def every_reply_has_gone(site, copies):
    written = {message_id for (message_id,) in site.rows(select(outbox.c.message_id))}
    assert written == set(copies), "the mail that was written is not the mail that arrived"
    for message_id, same in copies.items():
        assert len(set(same)) == 1, f"the copies of {message_id} differ"


def every_mail_has_acted_once(site, letters, mails):
    answers = [mail for mail in mails if mail.message["In-Reply-To"]]
    receipts = {str(mail.message["In-Reply-To"]): mail for mail in answers}
    answered = Counter(str(mail.message["In-Reply-To"]) for mail in answers)
    assert answered == Counter(one.message_id for one in letters), "one receipt for each mail"

    press = Counter(int(re.search(r"Letter (\d+)", m.text)[1]) for m in mails if m.is_press)
    assert press == Counter(one.serial for one in letters), "each mail's press is sent once"

    query = select(games.c.name, submissions.c.seat).join_from(submissions, phases)
    filed = Counter(map(tuple, site.rows(query.join(games, games.c.id == phases.c.game_id))))
    taken = [one for one in letters if _took_the_order(receipts[one.message_id])]
    assert filed == Counter((one.game, one.power.upper()) for one in taken), "filed as receipted"
    return receipts


def every_phase_has_run_once(site, mails):
    """Returns the times at which each game's played phases were opened."""
    played = {}
    for game_id, game in site.rows(select(games.c.id, games.c.name)):
        rows = site.rows(select(phases).where(phases.c.game_id == game_id).order_by(phases.c.id))
        # All hold, so every phase is a move.
        expected = [f"{'SF'[n % 2]}{1901 + n // 2}M" for n in range(len(rows))]
        assert [row.name for row in rows] == expected
        assert all(row.played for row in rows[:-1]) and not rows[-1].played
        played[game] = [row.opened for row in rows[:-1]]
        for reader in (*POWERS, "gm"):
            theirs = (mail for mail in mails if mail.to == address(game, reader))
            reports = Counter(
                mail.subject for mail in theirs if "cid:map" in (mail.part("text/html") or "")
            )
            # One at the start, and one for each phase.
            assert list(reports.values()) == [1] * len(rows), f"{game}, {reader}: {reports}"
    return played


def _took_the_order(receipt):
    return "not applied" not in receipt


def _was_in_time(letter, played, length, steps_back):
    """Where the clock has gone over the same time twice, there is no telling."""
    times = sorted((letter.handed, letter.acknowledged))
    if any(start <= times[1] and times[0] <= end for start, end in steps_back):
        return False
    length = timedelta(seconds=length)
    return any(opened <= times[0] and times[1] <= opened + length for opened in played[letter.game])
