"""`albion demo`, as a real process, with real deadlines."""

import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from albion.formats.variant.load import variant_folders
from tests.end_to_end.shell import Shell
from tests.markers import slow_but

# For each script: what it must show, and how many receipts complain, as it means them to.
SHOWN = {
    "standard": (["Press from Italy", "ORDERS FOR Turkey", "may retreat to", "Build F(Nap)"], 1),
    "abstraction": (["board", "xchange", "is frozen"], 1),
    "cold-war": (["SETUP AF", "Dislodged by the American army", "boards USN"], 0),
    "diplomyopia": (["Sightings", "Seen to be empty"], 0),
    "multi-commander": (["Your unit is lost", "You are France 4"], 0),
    "multi-commander-3": (["Press from England 1", "You are England 4"], 0),
}


def test_every_shipped_script_is_tested_here():
    scripted = [name for name, at in variant_folders().items() if (at / "demo.toml").is_file()]
    assert sorted(scripted) == sorted(SHOWN)


@pytest.mark.parametrize("variant", slow_but("standard", among=SHOWN))
def test_the_demo_plays_its_script_and_leaves_the_users_own_judge_alone(tmp_path, variant):
    home, output = tmp_path / "home", tmp_path / "output"
    home.mkdir()
    (home / "albion.toml").write_text("This is not even TOML.")
    albion = Shell(home, send_url=f"maildir:{home}/sent", database_url=f"sqlite:///{home}/db")

    shown = albion("demo", "--variant", variant, "--output", output)

    words, complaints = SHOWN[variant]
    assert [word for word in words if word not in shown] == []
    assert shown.count("Please look at this") == complaints
    assert [file.name for file in home.iterdir()] == ["albion.toml"]
    assert (output / "index.html").as_uri() in shown
    assert not any(b"deadline has moved" in file.read_bytes() for file in output.glob("mails/*"))
    people = {file for file in linked_from(output / "index.html") if file.parent.name == "people"}
    reached = set().union(*map(linked_from, people))
    assert set(output.glob("mails/*")) <= reached
    assert all(
        file.is_file() for file in reached.union(*map(linked_from, output.glob("mails/*.html")))
    )
    if variant == "standard":
        france = LexborHTMLParser((output / "people/france.html").read_text())
        start, spring, *_ = parts = france.css("section")
        assert [part.css_first("h2").text() for part in (start, spring)] == [
            "The start",
            "Spring 1901",
        ]
        assert all(part.css("img, details")[0].tag == "img" for part in parts)
        # The whole board, though each of these mails has a close-up too.
        assert all(part.css_first("img").attrs["src"].endswith("-map.png") for part in parts)
        assert list(output.glob("maps/*france*-close-up.png"))
        assert spring.css_first(".sent pre").text().startswith("A(Par)-Bur")
        assert spring.css("summary")[-1].text().startswith("Spring 1901 results")


def linked_from(page):
    links = re.findall(r'(?:href|src)="([^"#:]+)"', page.read_text())
    return {(page.parent / link).resolve() for link in links}


@pytest.mark.slow
def test_the_players_improvise_in_a_variant_that_has_no_script(tmp_path):
    folder = tmp_path / "variants" / "duel"
    folder.mkdir(parents=True)
    (folder / "variant.toml").write_text('board = "standard"\nplaying = ["FRANCE", "TURKEY"]\n')

    shown = Shell(tmp_path)("demo", "--variant", "duel", "--output", tmp_path / "output")

    assert "ORDERS FOR Turkey" in shown
    assert "Winter 1901 build results" in shown
    assert "Please look at this" not in shown


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ('[[turns]]\nfase = "S1901M"', "fase"),
        ('[[turns]]\nphase = "F1901M"', "the game is in S1901M"),
        ('[[turns]]\nphase = "S1901M"\norders.Spain = "A Mad H"', "Spain"),
    ],
)
def test_a_mistake_in_a_script_is_named(tmp_path, script, cause):
    (tmp_path / "variant.toml").write_text('board = "standard"\n')
    (tmp_path / "demo.toml").write_text(script)

    assert cause in Shell(tmp_path / "home").refusal("demo", "--variant", tmp_path)


def test_the_demo_writes_over_nothing(tmp_path):
    (tmp_path / "index.html").write_text("Mine")

    assert "not empty" in Shell(tmp_path / "home").refusal("demo", "--output", tmp_path)
