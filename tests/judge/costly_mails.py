"""Mails within the limits on size: the costliest that have been found, and long honest ones."""

import base64
import random
import textwrap

_TALK = (
    "I have been thinking about what you said of Burgundy, and whether Munich could hold if the "
    "fleet in the North Sea were to support London to Belgium. Write soon, and tell me all. "
)
_OPENINGS = (
    "A Vie-Gal, A Bud-Ser, F Tri-Alb, F Lon-Nth, F Edi-Nwg, A Lvp-Yor, A Par-Bur, F Bre-MAO, "
    "A Mar S A Par-Bur, A Mun-Ruh, A Ber-Kie, F Kie-Den, A Ven H, A Rom-Apu, F Nap-Ion, A War-Gal, "
    "A Mos-Ukr, F Sev-Bla, F StP-Bot, F Ank-Bla, A Con-Bul, A Smy-Con"
).replace(", ", "\n")
_AMBIGUOUS = "Nor S Nor - Nor; Nor C Nor - Nor; Bal S Gul - Nor; Nor - Nor - Nor; Liv S Tyr-Nor"
_QUOTED_PRINTABLE = "Content-Type: text/plain\nContent-Transfer-Encoding: quoted-printable\n\n"


def _lines(line, count):
    return f"{line}\n" * count


def _random(alphabet, size, width=70):
    rng = random.Random(size)
    return "\n".join(" ".join(rng.choices(alphabet, k=width // 4)) for _ in range(size // width))


def _prose(size):
    return "\n\n".join([textwrap.fill(_TALK * 3, 72)] * (size // (3 * len(_TALK))))


def _quoted(text):
    return "\n\nOn Mon, Jan 11, 2027 at 6:05 PM Ann <ann@example.org> wrote:\n" + textwrap.indent(
        text, "> ", lambda _: True
    )


def _html(markup):
    return "Content-Type: text/html\n\n" + markup


def _with_parts(*parts):
    head = 'Content-Type: multipart/mixed; boundary="b"\n\n--b\n\nA Par - Bur\n'
    return head + "".join(f"--b\n{part}\n" for part in parts) + "--b--\n"


def _photo(size):
    data = base64.encodebytes(random.Random(size).randbytes(size)).decode()
    return f'Content-Type: image/jpeg; name="a.jpg"\nContent-Transfer-Encoding: base64\n\n{data}'


def _nested(depth, inner):
    for _ in range(depth):
        inner = f"Content-Type: message/rfc822\n\nFrom: a@example.org\n{inner}"
    return inner


def _words(count):
    rng = random.Random(count)
    return ["".join(rng.choices("abcdeghilmnoprstu", k=7)) for _ in range(count)]


# Each makes a body, or headers and a body if it opens with Content-Type.
HONEST = {
    "long press": lambda: f"A Par - Bur\nPRESS TO ALL\n{_prose(48_000)}",
    "press of short lines": lambda: "A Par - Bur\nPRESS TO ALL\n" + _lines("All is well.", 3000),
    "long quoted history": lambda: "A Par - Bur" + _quoted(_prose(1_000_000)),
    "long quoted orders": lambda: "A Par - Bur" + _quoted(_lines("A Mun - Ruh", 10_000)),
    "long HTML history": lambda: _html(
        "<p>A Par - Bur</p><blockquote>" + f"<div><b>{_TALK}</b></div>" * 2000 + "</blockquote>"
    ),
    "a long letter to the judge": lambda: f"A Par - Bur\n\n{_prose(15_000)}",
    "a trial for every power": lambda: f"A Par - Bur\nWHAT IF\n{_OPENINGS}\nEND",
    "the odds of eight plans a side": lambda: (
        "A Par - Bur\nODDS\n"
        + _lines("Plan A: A Par - Pic, A Mar - Bur, F Bre - MAO", 8)
        + _lines("Plan B: A Mun - Bur, A Ber - Kie, F Kie - Den, F Lon - Eng, A Ven - Pie", 8)
    ),
    "photographs": lambda: _with_parts(*[_photo(5_000_000)] * 5),
    "a photograph written into HTML": lambda: _html(
        f"<p>A Par → Bur</p><img src='data:image/png;base64,{'AAAA' * 8_000_000}'>"
    ),
}
COSTLY = {
    "a trial of ambiguous names": lambda: f"WHAT IF\n{_lines(_AMBIGUOUS, 199)}END\n",
    "odds of ambiguous names": lambda: f"ODDS\n{_lines(f'Plan A: {_AMBIGUOUS}', 199)}END\n",
    "odds of commas and colons": lambda: "ODDS\n" + _lines(" ," * 20_000 + "a:" * 4000, 3),
    "headings of odds in press": lambda: "PRESS TO Italy\n" + _lines("Odds on Par or Nor", 2500),
    "ambiguous names": lambda: _lines(_AMBIGUOUS, 19_000),
    "500 KB of punctuation": lambda: _random("-.,;:!?()/", 1_000_000),
    "2 MB of punctuation": lambda: _lines("-.,;:!?()/" * 300, 650),
    "long lines of punctuation": lambda: _lines(".!" * 24_000, 40),
    "words of the game": lambda: _random(
        ["A", "F", "S", "-", "Par", "to", "and", "Nor"], 1_300_000
    ),
    "unknown words": lambda: _random(_words(50_000), 900_000),
    "plain orders": lambda: _lines("A Par - Bur", 19_000),
    "builds sent ahead": lambda: _lines("Build A Par, F Bre, A Mar", 19_000),
    "orders among talk": lambda: _lines("Good day. I'll move Paris to Picardy. Farewell.\n", 9000),
    "lines that almost are commands": lambda: _lines("help me with " + "the " * 20, 19_000),
    "commands in press": lambda: "PRESS TO Italy\n" + _lines("set it to " + "no " * 20, 19_000),
    "headings in press": lambda: "PRESS TO Italy\n" + _lines("Dear vitally,\n", 3000),
    "orders in press": lambda: "PRESS TO Italy\n" + _lines("A Mun - Ruh", 4000),
    "2 MB of press": lambda: "PRESS TO Italy\n" + _lines("a, b. " * 16, 19_000),
    "long history, and ambiguous names": lambda: (
        _lines(_AMBIGUOUS, 200) + _quoted(_prose(1_000_000))
    ),
    "orders in a signature": lambda: "Hello\n-- \n" + _lines(_AMBIGUOUS, 19_000),
    "ambiguous names in a quote": lambda: "Hello" + _quoted(_lines(_AMBIGUOUS, 19_000)),
    "almost attributions": lambda: _lines("On Mon, Mar 2, 2026 at 6:05 PM Judge <a@b.org", 19_000),
    "almost headers": lambda: _lines("From: Ann\nDate: 2 March\nRe: Judge <a@b.org> 6:05", 6000),
    "almost signatures": lambda: _lines("Kind regards,\nAnn\n--", 6000),
    "passwords": lambda: "PASSWORD word\n" + _lines("SET PASSWORD word", 99),
    "histories": lambda: _lines("HISTORY ALL\nWAIT", 50),
    "press to all": lambda: _lines(f"PRESS TO ALL\n{_prose(12_000)}\nEND PRESS", 90),
    "HTML tags": lambda: _html("<b><i>" * 99_000),
    "HTML tags within the budget": lambda: _html("<b><i style=x>" * 33_000),
    "HTML rows within the budget": lambda: _html("<tr><td>a<td>b" * 15_000),
    "HTML tables": lambda: _html("<table><tr><td>a</td><td style='color:red'>b" * 30_000),
    "HTML styles": lambda: _html(("<p style='" + "color:red;" * 40 + "'>") * 9000),
    "HTML style sheets": lambda: _html("<style>" + ".a{display:none}" * 240_000 + "</style>"),
    "HTML entities": lambda: _html(("&amp;" * 5000 + "<br>") * 390),
    "HTML comments and spaces": lambda: _html("<!-- a --> \n" * 2_900_000),
    "blank space in quoted-printable": lambda: (
        "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
        + _lines("=20" * 25 + "=", 450_000)
    ),
    "accents": lambda: _lines("é̶→ " * 25, 19_000),
    "short lines in an attachment": lambda: _with_parts(
        "Content-Type: application/pdf\n\n" + "a\n" * 17_000_000
    ),
    "mails within mails": lambda: _with_parts(_nested(18, _photo(5_000_000))),
    "short headers": lambda: "Content-Type: text/plain\n" + _lines("a:", 160_000) + "\nHi",
    "headers past the limit": lambda: "Content-Type: text/plain\n" + _lines("a:", 11_000_000),
    "line ends": lambda: "\n" * 35_000_000 + "Hi",
    "padded soft breaks": lambda: _QUOTED_PRINTABLE + _lines("= ", 5_900_000),
    "bytes in no charset": lambda: "\udc81\udcff" * 8_000_000,
    "HTML with one wide character": lambda: _html("😀" + " " * 22_000_000),
    "HTML entities with no end": lambda: _html(_lines(("&" + "a" * 32) * 100 + "<br>", 600)),
    "almost boundaries": lambda: _with_parts(
        "Content-Type: application/pdf\n\n" + _lines("--" + "x" * 5000, 4000)
    ),
    "an encoded mail with a photograph": lambda: _with_parts(
        "Content-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n"
        + base64.encodebytes(_with_parts(_photo(11_500_000)).encode()).decode()
    ),
    "a password that is almost everywhere": lambda: (
        f"PASSWORD {'a.' * 2000}b" + _quoted(_lines("a." * 24_000, 30) + "a." * 2000 + "b")
    ),
    "many headers": lambda: "Content-Type: text/plain\n" + _lines("To: a@b.org", 40_000) + "\nHi",
}


def costly_mail(make, sender, to):
    text = make()
    rest = text if text.startswith("Content-Type") else f"Content-Type: text/plain\n\n{text}"
    return f"From: {sender}\nTo: {to}\nSubject: Orders\n{rest}".encode(errors="surrogateescape")
