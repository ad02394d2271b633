"""A mail's own lines, divided into commands, press, and text to be read as orders."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from albion.reading.commands.endgame import Statement
from albion.reading.commands.layout import (
    heads_more,
    is_finished,
    is_greeting,
    is_mid_sentence,
    is_punctuated,
    is_wrapped,
    runs_on,
)
from albion.reading.commands.lookalikes import GameWords, heads_plans, is_only_quoted, is_talk
from albion.reading.commands.parse import is_run_together, is_shouted, read_command
from albion.reading.commands.requests import (
    MENDING,
    Become,
    EndText,
    Odds,
    OrdersFor,
    Press,
    Reason,
    Request,
    Rollback,
    SignOff,
    Text,
    WhatIf,
)

_NOT_PRESS = ("ON", "AHEAD", "FORWARD", "HOME")  # After "Press", these make a sentence.
_NO_PRESS = ("none", "nil", "no", "nothing", "none this time", "to follow", "to come", "later")
_CLOSING_WORDS = ("END PRESS", "ENDPRESS", "END STATEMENT")
_LONGEST_HEADING = 4  # Words. A longer line that names no readers is a sentence.
_LONGEST_REASON = 20  # Lines.


class Section(Struct, frozen=True):
    request: Request
    typed: str = ""  # The command's line.


class _Line(Struct):
    text: str
    request: Request | None = None  # What it spells, wherever it stands.
    number: int = 0  # In the mail.
    tail: str = ""  # The text that follows a heading on the same line, after a colon.


def divide(
    lines: Sequence[str], board: GameWords | None = None, *, reply: bool = False
) -> list[Section]:
    """In a `reply` to press, all that has no heading of its own is press too."""
    return _Divider(lines, board or GameWords(), reply).divide()


def text_of(sections: Sequence[Section]) -> list[str]:
    """The lines that are neither commands nor press."""
    texts = (section.request for section in sections if isinstance(section.request, Text))
    return [line for text in texts for line in text.lines]


class _Divider:
    def __init__(self, lines: Sequence[str], board: GameWords, reply: bool) -> None:
        self.lines = lines
        self.board = board
        self.reply = reply
        self.read = list(_spelt(lines))
        self.sections: list[Section] = []
        self.text: list[str] = []
        self.passed_over: list[str] = []
        self.block = Section(Press(reply=True)) if reply else None  # To which `text` belongs.
        self.last_closing = max((n for n, one in enumerate(self.read) if _closes(one)), default=-1)
        self.mends = any(isinstance(one.request, MENDING) for one in self.read)

    def divide(self) -> list[Section]:
        for at, line in enumerate(self.read):
            request = line.request
            whole = f"{line.text}: {line.tail}" if line.tail else line.text
            if request is None or (self.block and not self._ends_the_block(at)):
                self.text.append(whole)
                continue
            idle_reason = isinstance(request, Reason) and not (self.mends or is_shouted(line.text))
            if idle_reason or is_talk(request, self.lines, line.number, self.board):
                self.text.append(whole)
                continue
            prose = self._is_prose(at)
            if prose and self._may_be_a_heading(at) and isinstance(request, Press):
                request = replace(request, unsure=True)  # What is under it must not be filed.
            elif prose:
                self.text.append(whole)
                self.passed_over.append(line.text.strip())
                continue
            if isinstance(request, SignOff):
                self._finish(closed=True)
                break
            if isinstance(request, EndText):
                self._end(line)
            elif isinstance(request, Press | WhatIf | Odds):
                self._finish(closed=False, aside=True)
                self.block = Section(request, line.text.strip())
            else:
                self._finish(closed=True)
                self.sections.append(self._whole(at, request))
            self.text += filter(None, [line.tail])
        self._finish(closed=False)
        return self.sections

    def _whole(self, at: int, request: Request) -> Section:
        """A reason runs on over the lines into which a mail program has wrapped it."""
        typed, more = self.read[at].text.strip(), list[str]()
        if not (self.mends and isinstance(request, Reason | Rollback) and request.reason):
            return Section(request, typed)
        for below in self.read[at + 1 : at + 1 + _LONGEST_REASON]:
            if not self._may_go_on_a_reason(below):
                break
            more.append(below.text.strip())
        del self.read[at + 1 : at + 1 + len(more)]
        self.last_closing -= len(more) * (self.last_closing > at)
        stop = typed[-1] * is_punctuated(typed)
        reason = " ".join([request.reason.removesuffix(stop) + stop, *more])
        return Section(replace(request, reason=reason), " ".join([typed, *more]))

    def _may_go_on_a_reason(self, line: _Line) -> bool:
        """Everybody will read it, so the doubt goes to a command, an order or a signature."""
        if line.request and (
            isinstance(line.request, Press)
            or not (line.text.lstrip()[0].islower() and is_mid_sentence(self.lines, line.number))
        ):
            return False
        own = is_greeting(line.text) or self.board.is_order(line.text)
        return is_wrapped(self.lines, line.number) and not own

    def _end(self, line: _Line) -> None:
        if not self.block and _closes(line):
            # Press whose opening line was mistyped. It still must not be read as orders.
            start = max((n for n, one in enumerate(self.text) if _near_opening(one)), default=0)
            self.text[start:], unopened = [], self.text[start:]
            self._finish(closed=True)
            if unopened:
                self.block, self.text = Section(Press(), line.text.strip()), unopened
        self._finish(closed=True)
        if self.reply:
            self.block = Section(Press(reply=True, aside=True))

    def _finish(self, *, closed: bool, aside: bool = False) -> None:
        block, text = self.block, tuple(self.text)
        written = [line for line in text if line.strip()]
        if block and isinstance(press := block.request, Press):
            aside = press.aside or (aside and not block.typed and press.reply)
            if not aside or not self._is_a_courtesy(written, signing=press.aside):
                press = replace(press, lines=text, closed=closed, aside=aside)
                self.sections.append(Section(press, block.typed))
        elif block and isinstance(odds := block.request, Odds):
            self.sections.append(Section(replace(odds, lines=text, closed=closed), block.typed))
        elif block:
            self.sections.append(Section(WhatIf(text), block.typed))
        elif written:
            self.sections.append(Section(Text(text, tuple(self.passed_over))))
        self.block, self.text, self.passed_over = None, [], []

    def _is_a_courtesy(self, lines: Sequence[str], *, signing: bool) -> bool:
        """A greeting above the press in a reply, or a name below it, is for nobody."""
        return len(lines) <= 2 and all(
            (is_greeting(line) or (signing and len(line.split()) <= 2))
            and not (read_command(line) or self.board.is_order(line))
            for line in lines
        )

    def _ends_the_block(self, at: int) -> bool:
        """Inside a block, most lines that spell a command are only the way that its words fell."""
        assert self.block
        line, request = self.read[at].text, self.read[at].request
        if isinstance(request, Statement):
            return False  # Press may well have that headline.
        if isinstance(request, Press):
            # Words for one power must never reach another, so PRESS TO always begins anew.
            opens_a_reply = request.reply and all(
                is_greeting(one) for one in self.text if one.strip()
            )
            return is_shouted(line) or opens_a_reply or "press to" in " ".join(line.lower().split())
        if _closes(self.read[at]):
            return True
        if isinstance(self.block.request, WhatIf | Odds):
            return isinstance(request, EndText | SignOff)
        plain = is_shouted(line) or not line.endswith(".")
        return isinstance(request, EndText | SignOff) and plain and at > self.last_closing

    def _is_prose(self, at: int) -> bool:
        """Mail programs choose where lines break, so a command starts where a sentence starts."""
        line, lines = self.read[at], self.lines
        n, request, text = line.number, line.request, line.text.strip()
        if _closes(line) or is_run_together(text):
            return False
        if request and self.text and is_only_quoted(request, lines, n, self.board):
            return True
        heading = isinstance(request, Press | SignOff | EndText | WhatIf | Odds)
        punctuated, goes_on = is_punctuated(text), self._goes_on(at)
        if is_shouted(text):
            wrapped = goes_on and is_wrapped(lines, n)
            return heading and wrapped and (punctuated or runs_on(lines, n))
        if not self.block and not punctuated and self._is_proved_a_heading(at):
            return False
        # After "this:" or "etc.", a full stop and no capital show that a sentence is ending.
        ends = (punctuated and (heading or text[0].islower())) or bool(line.tail and self.block)
        if goes_on or (ends and is_wrapped(lines, n) and self._is_under_prose(at)):
            return True
        if line.tail:
            return False
        if isinstance(request, Reason):  # "Reason with him" is not for everybody to read.
            return not text.partition(" ")[0].endswith(":")
        if not isinstance(request, Press):
            return len(text.split()) > 2 and text[0].isupper() and self._is_continued(at)
        # It decides who reads what follows, so it must also end where no sentence goes on.
        if runs_on(lines, n) or (
            self.block and not request.reply and self._is_odd_as_a_heading(at)
        ):
            return True
        long = len(text.split()) > _LONGEST_HEADING and request.dateline is None
        named = request.to and self.board.names_readers(request.to)
        return long and not (named or isinstance(request, Statement))

    def _may_be_a_heading(self, at: int) -> bool:
        request = self.read[at].request
        if self.block or not isinstance(request, Press) or not request.to:
            return False
        return heads_more(self.lines, self.read[at].number) and self.board.names_readers(request.to)

    def _is_proved_a_heading(self, at: int) -> bool:
        """By what comes under it: its END PRESS, or the orders of a trial."""
        request, below = self.read[at].request, self.read[at + 1 : at + 2]
        if isinstance(request, Odds):
            return heads_plans(self.lines, self.read[at].number, self.board)
        if isinstance(request, WhatIf):
            short = not is_wrapped(self.lines, self.read[at].number + 1)
            return short and any(self.board.is_order(one.text) for one in below)
        if not isinstance(request, Press) or not request.to or at > self.last_closing:
            return False
        later = (self.read[n] for n in range(at + 1, len(self.read)))
        closed = _closes(
            next(one for one in later if _closes(one) or isinstance(one.request, Press))
        )
        return closed and self.board.names_readers(request.to)

    def _is_continued(self, at: int) -> bool:
        """Whether the next line goes on with this one's sentence, in small letters."""
        if is_finished(self.read[at].text) or at + 1 == len(self.read):
            return False
        below = self.read[at + 1]
        ends_it = is_punctuated(below.text) and is_wrapped(self.lines, below.number)
        commands = below.request and not ends_it
        prose = not (commands or is_greeting(below.text) or self.board.is_order(below.text))
        return below.text.lstrip()[:1].islower() and prose

    def _is_odd_as_a_heading(self, at: int) -> bool:
        """Inside press, whose writer may only be talking of other press."""
        written = next((text.lstrip() for text in self.text if text.strip()), "")
        if not written:
            return bool(self.block and self.block.typed)
        return is_punctuated(self.read[at].text) or (
            written[0].isupper() and self._is_continued(at)
        )

    def _is_under_prose(self, at: int) -> bool:
        line = self.read[at]
        if not self.text or not self.text[-1].strip():
            return False
        above = line.number - 1
        wrapped = is_wrapped(self.lines, above) and is_wrapped(self.lines, line.number)
        return wrapped or not self.board.is_order(self.text[-1])

    def _goes_on(self, at: int) -> bool:
        above = self.text[-1] if self.text else ""
        return not (is_finished(above) or is_greeting(above)) and self._is_under_prose(at)


def _closes(line: _Line) -> bool:
    return isinstance(line.request, EndText) and any(
        word in line.text.upper() for word in ("PRESS", "BROAD", "REL", "STATEMENT")
    )


def _spelt(lines: Sequence[str]) -> Iterator[_Line]:
    for n, whole in enumerate(lines):
        line, closing = whole.rstrip(), ""
        for words in _CLOSING_WORDS:
            if line.endswith(f" {words}") and line.removesuffix(words).strip():
                line, closing = line.removesuffix(words).rstrip(), words
        head, colon, tail = line.partition(": ")
        opening = read_command(head) if colon else None
        if _says_no_press(line):
            yield _Line(line, None, n)
        elif isinstance(opening, Press | WhatIf | Odds | OrdersFor | Become):
            yield _Line(head, opening, n, tail.strip())
        else:
            yield _Line(line, read_command(line) or (Press() if _opens_press(line) else None), n)
        if closing:
            yield _Line(closing, EndText(), n)


def _says_no_press(line: str) -> bool:
    """Postal players note "Press: none", or "Press release to follow"."""
    first, _, rest = line.strip().lower().replace(":", " ").partition(" ")
    return first == "press" and rest.strip().removeprefix("release").strip(" -.!") in _NO_PRESS


def _opens_press(line: str) -> bool:
    """PRESS with no TO, or with more than the grammar allows; but not "Press on to Berlin"."""
    words = line.split()
    if not words or words[0].strip(":*").upper() not in ("PRESS", "BROADCAST"):
        return False
    if len(words) > 1 and words[1].strip(".,!").upper() in _NOT_PRESS:
        return False
    return len(words) <= 3 or words[0].isupper() or words[0].endswith(":") or words[1] == "to"


def _near_opening(line: str) -> bool:
    from rapidfuzz.distance import OSA

    first = line.upper().split()[:1]
    return any(OSA.distance(word, "PRESS") <= 2 or word.startswith("BROAD") for word in first)
