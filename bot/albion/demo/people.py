"""The players' side of the post: their mail server, and their mail programs."""

import smtplib
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid

from albion.post.transport.listener import Listener

HOST = "127.0.0.1"
DOMAIN = "players.example"
_QUOTED_LINES = 12


class SeenMail:
    def __init__(self, raw: bytes) -> None:
        self.raw = raw
        self.message = message_from_bytes(raw, policy=policy.default)
        self.id = self.header("Message-ID")
        self.sender = self.header("From")
        self.to = self.header("To")
        self.subject = self.header("Subject")
        self.text = self.body("plain")

    def header(self, name: str) -> str:
        return str(self.message.get(name, "")).strip()

    def body(self, kind: str) -> str:
        part = self.message.get_body((kind,))
        return str(part.get_content()).replace("\r\n", "\n") if part else ""

    @property
    def pictures(self) -> dict[str, bytes]:
        """By Content-ID."""
        parts = (part for part in self.message.walk() if part.get_content_type() == "image/png")
        return {str(part["Content-ID"]).strip("<>"): bytes(part.get_content()) for part in parts}

    @property
    def from_the_judge(self) -> bool:
        return not self.sender.endswith(f"@{DOMAIN}")

    @property
    def typed(self) -> str:
        """A player's own words, without the quote that `Post.reply` puts below them."""
        return self.text.rpartition("\n\nOn ")[0]

    @property
    def complains(self) -> bool:
        return self.text.startswith("Please look at this:")

    @property
    def is_press(self) -> bool:
        return self.subject.partition("] ")[2].startswith(("Press from", "Grey press"))


class Post:
    """An SMTP server that keeps the players' mail, and can pass none on."""

    def __init__(self) -> None:
        self.mails: list[SeenMail] = []  # Both ways, in the order in which they went.
        self.server = Listener(f"smtp://{HOST}:0", self._keep, lambda to: to.endswith(f"@{DOMAIN}"))

    @property
    def count(self) -> int:
        return len(self.mails)

    def _keep(self, raw: bytes, sender: str, recipients: list[str]) -> None:
        self.mails.append(SeenMail(raw))

    def reply(self, port: int, answered: SeenMail, text: str) -> SeenMail:
        """As a mail program does it: to the Reply-To, with the judge's mail quoted below."""
        quoted = "".join(f"> {line}\n" for line in answered.text.splitlines()[:_QUOTED_LINES])
        message = EmailMessage(policy.SMTP)
        message["From"] = answered.to
        message["To"] = answered.header("Reply-To")
        message["Subject"] = "Re: " + answered.subject.removeprefix("Re: ")
        message["Date"] = date = formatdate(usegmt=True)
        message["Message-ID"] = make_msgid(domain=DOMAIN)
        message["In-Reply-To"] = message["References"] = answered.id
        message.set_content(f"{text}\n\nOn {date}, {answered.sender} wrote:\n{quoted}")
        mail = SeenMail(bytes(message))
        self.mails.append(mail)
        with smtplib.SMTP(HOST, port, DOMAIN, timeout=60) as connection:
            connection.send_message(message)
        return mail

    def answer_to(self, sent: SeenMail) -> SeenMail | None:
        answers = (mail for mail in self.mails if mail.header("In-Reply-To") == sent.id)
        return next(answers, None)
