"""The operator's settings: albion.toml in the judge's home, and the environment over that."""

import os
import re
import stat
import tomllib
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

import msgspec
from msgspec import Meta, Struct

from albion.post.message.addresses import valid_address
from albion.post.transport.errors import BadUrl
from albion.post.transport.oauth import OAuth
from albion.post.transport.providers import provider_at
from albion.post.transport.server import Account, parse_url
from albion.service.errors import BadConfig
from albion.service.home import home
from albion.typed_text import decode

FILE = "albion.toml"
_PREFIX = "albion_"
_SWITCH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}
_PASSWORD_IN_URL = re.compile(r"://[^/:]*:.*@")
_SLIPS = re.compile(
    r"""(?P<quoted>"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*)|(?P<switch>\b(?:true|false)\b)"""
    r"|[\xa0\u200b\u202f\u3000\ufeff\x1a]",
    re.IGNORECASE,
)
_SCHEMES = {
    "imap_url": ("imaps", "imap"),
    "send_url": ("smtps", "smtp", "maildir"),
    "listen": ("smtp", "lmtp"),
}
_PEOPLE = ("creators", "practice")
_WEB_ADDRESS = re.compile(r"https?://[\w.:\[\]-]+(/[\w.~%+/-]*)?", re.IGNORECASE | re.ASCII)
_NEEDS = (
    ("archive_url", "archive_folder"),
    ("dkim_key_file", "dkim_selector"),
    ("dkim_selector", "dkim_key_file"),
    ("oauth_token_url", "oauth_client_id"),
    ("oauth_refresh_token", "oauth_token_url"),
)

Count = Annotated[int, Meta(ge=0)]


class Config(Struct, frozen=True):
    home: Path
    address: str = "judge@localhost"
    name: str = "Albion"
    database_url: str = ""
    imap_url: str = ""
    imap_password: str = ""
    poll_seconds: Annotated[float, Meta(gt=0, le=86400)] = 10
    listen: str = ""
    catch_up_minutes: Annotated[int, Meta(ge=0, le=10_000)] = 0
    send_url: str = "maildir:sent"
    send_password: str = ""
    send_per_minute: Count = 0
    send_per_day: Count = 0
    keep_mail_days: Annotated[int, Meta(ge=0, le=36_500)] = 90
    ca_file: str = ""
    plus_addressing: bool = True
    trusted_server: str = ""
    creators: tuple[str, ...] = ()
    practice: tuple[str, ...] = ()
    practice_games: Count = 10
    practice_games_each: Count = 1
    waiting_list_gm: str = ""
    waiting_list_game: str = ""
    archive_folder: str = ""
    archive_url: str = ""
    oauth_token_url: str = ""
    oauth_client_id: str = ""
    oauth_client_secret: str = ""
    oauth_refresh_token: str = ""
    oauth_scope: str = ""
    dkim_selector: str = ""
    dkim_key_file: str = ""

    def __repr__(self) -> str:
        return f"Config({self.home})"  # The rest may be secret.

    def path(self, name: str) -> Path:
        """Paths are relative to the home, so that a home can be moved."""
        return self.home / Path(name).expanduser()

    @property
    def database(self) -> str:
        url = self.database_url or "sqlite:///albion.sqlite"
        scheme, _, place = url.partition(":///")
        if scheme != "sqlite" or place.startswith(("/", ":memory:")):
            return url
        return f"sqlite:///{quote(str(self.home), errors='surrogateescape')}/{place}"

    @property
    def couriers(self) -> int:
        """On how many connections mail is sent at once."""
        return provider_at(parse_url(self.send_url)).connections

    def exposed(self) -> Path | None:
        """The settings file, if it holds a secret and anybody may read it."""
        file = self.home / FILE
        if not file.exists() or not file.stat().st_mode & stat.S_IROTH:
            return None
        secrets = (
            name.endswith(("password", "secret", "token")) or _PASSWORD_IN_URL.search(str(value))
            for name, value in read_file(file).items()
        )
        return file if any(secrets) else None

    def accounts(self) -> tuple[Account | None, Account]:
        """Those for the mailbox and for sending. They share a token, and by default a password."""
        oauth = None
        if self.oauth_token_url:
            oauth = OAuth(
                self.oauth_token_url,
                self.oauth_client_id,
                self.oauth_client_secret,
                self.oauth_refresh_token,
                self.home / "oauth-token",
                self.oauth_scope,
            )
        ca_file = str(self.path(self.ca_file)) if self.ca_file else ""
        imap = Account(self.imap_url, self.imap_password, oauth, ca_file) if self.imap_url else None
        sending = Account(self.send_url, self.send_password, oauth, ca_file)
        if imap and not sending.secret and sending.endpoint.user == imap.endpoint.user:
            sending = Account(self.send_url, imap.secret, oauth, ca_file)
        return imap, sending


NAMES = tuple(name for name in Config.__struct_fields__ if name != "home")


def load_config() -> Config:
    folder = home()
    chosen: dict[str, tuple[Any, object]] = {
        name: (value, folder / FILE) for name, value in read_file(folder / FILE).items()
    }
    for name in NAMES:
        variable = (_PREFIX + name).upper()
        if os.environ.get(variable):
            chosen[name] = os.environ[variable], variable
    config = Config(folder, **{name: checked(name, *found) for name, found in chosen.items()})
    for name, needed in _NEEDS:
        if getattr(config, name) and not getattr(config, needed):
            raise BadConfig(f"{chosen[name][1]}: {name} is set, so {needed} must be set too.")
    if config.archive_folder:
        public = config.path(config.archive_folder).resolve()
        if folder.resolve().is_relative_to(public):
            raise BadConfig(
                f"{chosen['archive_folder'][1]}: archive_folder holds the judge's home, whose "
                "secrets would be published. Give it a folder of its own."
            )
    return config


def read_file(file: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(_SLIPS.sub(_tidied, decode(file.read_bytes())))
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise BadConfig(f"{file} cannot be read: {error.strerror}.") from None
    except tomllib.TOMLDecodeError as error:
        raise BadConfig(
            f"{file} is not valid TOML: {error}. Write each line like this, with straight "
            'quotation marks: address = "judge@example.org"'
        ) from None
    values: dict[str, Any] = {}
    for key, value in table.items():
        name = key.strip().lower().replace("-", "_").removeprefix(_PREFIX)
        if isinstance(value, dict):
            raise BadConfig(f"{file}: there are no sections. Take out the line [{key}].")
        if name not in NAMES:
            raise BadConfig(f'{file}: there is no setting "{key}". {_hint(name)}')
        if name in values:
            raise BadConfig(f'{file}: "{name}" is set twice.')
        values[name] = value
    return {name: value for name, value in values.items() if value != ""}


def _tidied(found: re.Match[str]) -> str:
    """What a web page or a habit slips in. Quoted text is left alone: it may be a password."""
    if found["quoted"]:
        return found[0]
    return found[0].lower() if found["switch"] else " "


def _hint(name: str) -> str:
    from difflib import get_close_matches

    if name == "home":
        return "ALBION_HOME says where this file is, so it goes in the environment."
    near = get_close_matches(name, NAMES, 1)
    return f'Did you mean "{near[0]}"?' if near else f"The settings are {', '.join(NAMES)}."


def checked(name: str, value: Any, source: object) -> Any:
    """The value as its setting's type. Errors never quote it, since it may be a password."""
    shape = Config.__annotations__[name]
    if shape is str and type(value) is not str:
        raise BadConfig(f"{source}: {name} must be in quotation marks.")
    if isinstance(value, str):
        value = value if name.endswith("password") else value.strip()
        if shape is bool:
            value = _SWITCH.get(value.lower(), value)
        elif name in _PEOPLE:
            value = value.replace(",", " ").split()
    try:
        value = msgspec.convert(value, shape, strict=False)
        if name in _SCHEMES and Account(value).endpoint.scheme not in _SCHEMES[name]:
            raise BadUrl(f"It must start with {' or '.join(_SCHEMES[name])}.")
        if name == "imap_url" and not Account(value).endpoint.user:
            raise BadUrl("It needs a user, as in imaps://user@imap.example.org/INBOX.")
        if name == "archive_url" and not _WEB_ADDRESS.fullmatch(value):
            raise BadUrl("Give the folder's plain address, as in https://example.org/albion.")
    except (msgspec.ValidationError, BadUrl) as error:
        raise BadConfig(f"{source}: {name} is wrong. {error}") from None
    if name in ("address", "waiting_list_gm") and not (value := valid_address(value)):
        raise BadConfig(f"{source}: {name} is not an email address.")
    return tuple(one.strip().lower() for one in value) if name in _PEOPLE else value
