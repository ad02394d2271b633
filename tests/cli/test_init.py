import socketserver
import stat
import tomllib

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from albion.cli.main import main
from albion.post.transport.providers import PROVIDERS
from albion.service.config import load_config
from albion.service.home import home
from tests.cli.providers import ADDRESS, _only_loopback, provider  # noqa: F401
from tests.post.transport.test_oauth import ImapLogIn, TokenService, serving
from tests.servers import PASSWORD, free_port, smtp_server

# ruff: noqa: F811


def init(*words, answers=(), **variables):
    env = {f"ALBION_{name.upper()}": value for name, value in variables.items()}
    typed = "".join(f"{answer}\n" for answer in answers)
    return CliRunner().invoke(main, ["init", *words], typed, env, catch_exceptions=False)


def written():
    return tomllib.loads((home() / "albion.toml").read_text())


def said(result):
    return " ".join(result.output.split())


@pytest.fixture
def terminal(monkeypatch):
    for module in ("init", "setup.questions"):
        monkeypatch.setattr(f"albion.cli.{module}.at_a_terminal", lambda: True)


def test_flags_are_tested_and_written_for_the_owner_alone(provider):
    result = init(*provider.flags, imap_password=PASSWORD)

    assert result.exit_code == 0, result.output
    assert written() == provider.settings
    assert stat.S_IMODE((home() / "albion.toml").stat().st_mode) == 0o600
    assert stat.S_IMODE(home().stat().st_mode) == 0o700
    assert (home() / "albion.sqlite").exists()
    assert provider.imap.seen() == [True, True]
    assert "albion serve" in result.output
    assert PASSWORD not in result.output


def test_a_newcomer_is_asked_and_may_correct_each_slip(provider, terminal):
    imap, smtp = provider.imap.url, provider.smtp.url
    first = [
        "judge at example",
        f" {ADDRESS} ",
        "yahoo",
        "",
        "imap.example.org",
        imap,
        smtp,
        "oops",
    ]

    result = init(answers=[*first, "y", "", "", "", "", PASSWORD])

    assert result.exit_code == 0, result.output
    assert written() == provider.settings
    for complaint in ("not an email address", "Answer with one of", "must start with", "log-in"):
        assert complaint in said(result)
    assert PASSWORD not in result.output


def test_an_old_url_is_offered_again_without_showing_its_password(terminal):
    url = f"smtp://judge:{PASSWORD}@127.0.0.1:2525"
    init("--address", ADDRESS, "--send-url", url, "--no-test")

    result = init("--listen", "lmtp://127.0.0.1:8024", "--no-test", answers=["y", "", ""])

    assert written()["send_url"] == url
    assert "[smtp://judge:***@127.0.0.1:2525]" in result.output


def test_a_refused_password_writes_nothing(provider):
    result = init(*provider.flags, imap_password=PASSWORD, send_password="wrong")

    assert result.exit_code == 1
    assert "send_password" in result.output
    assert list(home().iterdir()) == []


@pytest.mark.parametrize("fate", ["refused", "lost"])
def test_plus_addressing_is_turned_off_where_it_is_missing(provider, fate):
    if fate == "refused":
        provider.smtp.answer("550 5.1.1 No such user", to="judge+test@example.org")
    provider.folder_for = lambda recipient: None if "+" in recipient else "INBOX"

    result = init(*provider.flags, "--wait", "1", imap_password=PASSWORD)

    assert result.exit_code == 0, result.output
    assert load_config().plus_addressing is False


def test_mail_that_is_slow_to_come_proves_nothing_about_plus_addressing(provider):
    provider.folder_for = lambda recipient: None

    result = init(*provider.flags, "--wait", "0.1", imap_password=PASSWORD)

    assert "had not come" in said(result)
    assert written() == provider.settings


@pytest.mark.parametrize(
    ("words", "host", "per_day", "trusted"),
    [
        (["--address", "judge@gmail.com"], "imap.gmail.com", 450, "mx.google.com"),
        (["--address", ADDRESS, "--provider", "Fastmail"], "imap.fastmail.com", 2000, ""),
    ],
)
def test_a_preset_brings_its_servers_rates_and_trusted_server(words, host, per_day, trusted):
    assert init(*words, "--no-test", answers=[' a "pass" \\ wörd ']).exit_code == 0

    config = load_config()
    mailbox, sending = config.accounts()
    assert (mailbox.endpoint.host, mailbox.endpoint.user) == (host, words[1])
    assert (config.send_per_day, config.trusted_server) == (per_day, trusted)
    assert mailbox.secret == sending.secret == ' a "pass" \\ wörd '


class EagerTokenService(TokenService):
    def answer(self, path, form):
        return super().answer(path, form) | {"interval": 1}  # Seconds until it may be asked again.


def test_microsoft_is_signed_in_to_by_a_code(monkeypatch):
    with (
        serving(EagerTokenService()) as tokens,
        serving(socketserver.TCPServer(("127.0.0.1", 0), ImapLogIn)) as imap,
        smtp_server(token="access3") as smtp,
    ):
        stand_in = replace(
            PROVIDERS["microsoft"],
            imap=f"imap://judge@127.0.0.1:{imap.server_address[1]}/INBOX",
            smtp=smtp.url,
            token_url=f"{tokens.url}/token",
            device_url=f"{tokens.url}/device",
        )
        monkeypatch.setitem(PROVIDERS, "microsoft", stand_in)

        result = init("--wait", "0", "--device-code", answers=["judge@outlook.com", "albion"])

        assert result.exit_code == 0, result.output
        assert "enter the code ABCD" in result.output
        config = load_config()
        assert (config.send_per_minute, config.trusted_server) == (25, "microsoft")
        assert config.accounts()[0].oauth.access_token() == "access4"


def test_old_settings_are_replaced_only_on_demand_and_kept():
    home().mkdir()
    old = 'address = "old@example.org"\ncreators = ["gm@example.org"]\nimap_password = "old"\n'
    old += 'keep_mail_days = 0\narchive_folder = "site"\n'
    (home() / "albion.toml").write_text(old)
    words = ["--address", ADDRESS, "--send-url", "maildir:out"]

    refused = init(*words)
    assert (refused.exit_code, "--force" in refused.output) == (1, True)
    assert (home() / "albion.toml").read_text() == old

    assert init(*words, "--force").exit_code == init(*words, "--force").exit_code == 0
    assert written() == {
        "address": ADDRESS,
        "send_url": "maildir:out",
        "creators": ["gm@example.org"],
        "keep_mail_days": 0,
        "archive_folder": "site",
    }
    assert (home() / "albion.toml.old").read_text() == old
    assert stat.S_IMODE((home() / "albion.toml.old").stat().st_mode) == 0o600


def test_passwords_can_be_left_to_the_environment():
    init("--address", "judge@gmail.com", "--no-test", "--no-secrets", imap_password=PASSWORD)

    assert "imap_url" in written()
    assert PASSWORD not in (home() / "albion.toml").read_text()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "Give --address"),
        (["--address", "judge"], "not an email address"),
        (["--address", ADDRESS], "Give --provider"),
        (["--address", ADDRESS, "--provider", "own"], "Give --imap-url"),
        (["--address", "judge@gmail.com"], "Set ALBION_IMAP_PASSWORD"),
        (["--address", "judge@outlook.com"], "Give --oauth-client-id"),
        (["--address", "judge@fastmail.com", "--oauth"], "not OAuth"),
        (["--address", ADDRESS, "--imap-url", "imap://127.0.0.1"], "needs a user"),
        (["--address", ADDRESS, "--send-url", "imap://127.0.0.1"], "must start with"),
    ],
)
def test_with_nobody_to_ask_it_names_what_is_missing(words, cause):
    result = init(*words)

    assert result.exit_code == 1
    assert cause in said(result)
    assert not (home() / "albion.toml").exists()


def test_a_server_that_is_down_is_named():
    port = free_port()

    result = init("--address", ADDRESS, "--send-url", f"smtp://127.0.0.1:{port}")

    assert result.exit_code == 1
    assert f"127.0.0.1:{port}" in result.output
