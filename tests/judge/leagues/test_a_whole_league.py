"""Sixteen people play two rounds by mail. The scores are worked out here, from the definitions."""

import re
from collections import Counter
from fractions import Fraction

from tests.judge.leagues.organiser import Organiser

NAMES = "Ann Bob Cyd Dov Eve Fay Gus Hal Ida Jon Kit Lou Max Ned Oda Pam".split()  # noqa: SIM905
POWERS = ("Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey")

# Each power's orders for the spring and the autumn of 1901, and the centres that they lead to.
BUSY = {
    "Austria": ("A Bud-Ser", "A Ser H", 4),
    "England": ("F Lon-Nth", "F Nth-Nwy", 4),
    "France": ("A Mar-Spa\nA Par-Pic", "A Spa-Por\nA Pic-Bel", 5),
    "Germany": ("F Kie-Den\nA Ber-Kie", "A Kie-Hol", 5),
    "Italy": ("A Rom H", "A Rom H", 3),
    "Russia": ("F Sev-Rum\nF StP-Bot", "F Bot-Swe", 6),
    "Turkey": ("A Con-Bul", "A Bul H", 4),
}
QUIET = {
    "Austria": ("A Bud H", "A Bud H", 3),
    "England": ("F Lon H", "F Lon H", 3),
    "France": ("A Par H", "A Par H", 3),
    "Germany": ("A Ber H", "A Ber H", 3),
    "Italy": ("A Rom H", "A Rom H", 3),
    "Russia": ("A Mos H", "A Mos H", 4),
    "Turkey": ("A Con-Bul\nA Smy-Con", "A Bul-Gre\nA Con-Bul", 5),
}
# Sum of squares. BUSY has 16 + 16 + 25 + 25 + 9 + 36 + 16, and QUIET has 5 x 9 + 16 + 25.
BOARDS = {"a": (BUSY, 143), "b": (QUIET, 86)}
BYE = Fraction(100, 7)  # A board's seven scores come to 100.


def seats_as_mailed(club, board):
    opening = f"[cup-{board}] The game begins"
    return {
        found[1]: (club.person(mail.to), mail)
        for mail in club.sent
        if mail.subject.startswith(opening) and (found := re.search(r"You are (\w+) in", mail.text))
    }


def play_round(club, number, silent=None):
    """Returns what each address has earned, and each one's power."""
    earned, powers, boards = {}, {}, {}
    for letter, (script, squares) in BOARDS.items():
        boards[letter] = seats = seats_as_mailed(club, f"{number}{letter}")
        assert sorted(seats) == list(POWERS)
        for power, (person, _) in seats.items():
            earned[person.address] = Fraction(100 * script[power][2] ** 2, squares)
            powers[person.address] = power
    for season in (0, 1):
        for letter, (script, _) in BOARDS.items():
            for power, (person, _) in boards[letter].items():
                if person is not silent:
                    latest = next(
                        m for m in person.mails[::-1] if f"-{number}{letter}]" in m.subject
                    )
                    assert not person.send(script[power][season], to=latest).problems
        club.wait(days=3, minutes=5)
    return earned, powers


def test_sixteen_people_play_two_rounds_with_a_drop_out_and_a_corrected_score(open_club):
    club = open_club(creators=("director@example.org",))
    director, people = Organiser(club).director, [*map(club.person, NAMES)]

    def direct(text):
        question = director.write(text)
        assert not director.send("CONFIRM", to=question).problems

    direct("CREATE LEAGUE cup rounds=2 scoring=sum-of-squares spare=bye last_year=1901")
    for name, person in zip(NAMES, people, strict=True):
        assert f"in the league cup, as {name}" in person.confirm(f"JOIN cup AS {name}")
    direct("LEAGUE cup APART Ann, Bob\nLEAGUE cup START")

    quitter, _ = seats_as_mailed(club, "1b")["Italy"]
    direct("GAME cup-1b\nDROP OUT Italy")
    first, first_powers = play_round(club, 1, silent=quitter)
    first[quitter.address] = 0
    resting = [person for person in people if person.address not in first]
    assert [any("You sit out round 1" in m for m in one.mails) for one in resting] == [True] * 2

    russia, _ = seats_as_mailed(club, "1a")["Russia"]
    direct(f"LEAGUE cup CORRECT {russia.address} ROUND 1 TO 20 BECAUSE of help from outside")
    first[russia.address] = 20
    direct("LEAGUE cup START")
    second, second_powers = play_round(club, 2)
    assert quitter.address not in second
    assert all(one.address in second for one in resting)
    second[quitter.address] = 0

    assert all(first_powers.get(address) != power for address, power in second_powers.items())
    boards = [seats_as_mailed(club, board).values() for board in ("1a", "1b", "2a", "2b")]
    assert not any({*people[:2]} <= {person for person, _ in board} for board in boards)

    totals = {
        name: first.get(one.address, BYE) + second.get(one.address, BYE)
        for name, one in zip(NAMES, people, strict=True)
    }
    # Four boards of 100 and three byes, less Italy's 900/86 and Russia's 3600/143, plus 20.
    assert f"{float(sum(totals.values())):.2f}" == "427.22"
    expected = [
        (str(1 + sum(other > total for other in totals.values())), name, f"{float(total):.2f}")
        for name, total in sorted(totals.items(), key=lambda one: (-one[1], one[0]))
    ]
    finals = [mail for mail in club.sent if mail.subject == "[cup] Final standings"]
    readers = Counter(one.address for one in (director, *people) if one is not quitter)
    assert Counter(mail.to for mail in finals) == readers
    for mail in finals:
        assert re.findall(r"^ ?(\d+) +(\w+) +([\d.]+)", mail.text, re.MULTILINE) == expected
        assert "20.00 in place of 25.17. The director set it because of help from outside" in mail
