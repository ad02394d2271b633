import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser

from albion.cli.main import main
from albion.reports.archive import maps
from albion.reports.archive.shelf import InTheWay
from albion.reports.archive.site import write_site
from albion.reports.bulletin import Release
from albion.rules.start import opening
from tests.reports.bulletins import ALBION_1970, HOSTILE, STANDARD, chronicle, first_year, play
from tests.rules.table import variant_named

YEAR = first_year()


def page(path):
    return LexborHTMLParser(path.read_text(encoding="utf-8"))


def stamps(folder):
    return {file: file.stat().st_mtime_ns for file in folder.rglob("[!.]*.*")}


def break_maps(monkeypatch, error=ValueError):
    def compose(*args, **kwargs):
        raise error("no coastline")

    monkeypatch.setattr(maps, "compose", compose)


def test_every_link_leads_to_a_file_of_the_site(tmp_path):
    write_site([chronicle(YEAR), chronicle(YEAR[:1], "69/1")], tmp_path)

    pages = list(tmp_path.rglob("*.html"))
    assert len(pages) == 2 + (2 + 5) + (2 + 2)
    for file in pages:
        for node in page(file).css("[href]:not([rel=icon], use), [src]"):
            assert (file.parent / (node.attrs.get("href") or node.attrs["src"])).is_file()


def test_a_phase_has_its_map_orders_and_press(tmp_path):
    write_site([chronicle(YEAR[:1], press=[Release("Italy", "Peace!", "Rome")])], tmp_path)

    spring = page(tmp_path / "vienna/S1901M.html")
    assert spring.css_first("img").attrs["src"] == "S1901M.svg"
    assert [node.text() for node in spring.css("u")] == ["A PAR - BUR", "A MUN - BUR"]
    assert "Peace!" in spring.body.text()
    issue = page(tmp_path / "issue.html")
    assert [node.text() for node in issue.css("u")] == ["A(Par)-Bur", "A(Mun)-Bur"]
    assert "Peace!" in issue.body.text()


@pytest.mark.parametrize("issue", ["issue.html", "vienna/issue.html"])
@pytest.mark.parametrize(("phases", "shown"), [(2, ["F1901M"]), (4, ["F1901M", "W1901A"])])
def test_an_issue_shows_the_last_move_and_ends_with_the_present(tmp_path, issue, phases, shown):
    write_site([chronicle(YEAR[:phases])], tmp_path)

    maps = [Path(img.attrs["src"]).stem for img in page(tmp_path / issue).css("img")]
    assert maps == [f"{name}-postal" for name in shown]


def lettering(file, picture):
    drawing = ElementTree.parse(file.parent / picture.attrs["src"])
    return {"".join(node.itertext()) for node in drawing.findall(".//{*}text")} & {"LVP", "Lpl"}


def test_a_page_and_its_maps_keep_to_one_notation_even_when_the_game_changes_it(tmp_path):
    for notation, order, name in [
        ("modern", "A LVP H", "LVP"),
        ("postal", "A(Lpl) stands", "Lpl"),
        ("njudge", "Army Liverpool HOLD", "LVP"),
    ]:
        write_site([replace(chronicle(YEAR[:1]), notation=notation)], tmp_path)

        spring, issue = tmp_path / "vienna/S1901M.html", tmp_path / "issue.html"
        assert order in [line.text() for line in page(spring).css(".story .order")]
        assert lettering(spring, page(spring).css_first("img")) == {name}
        assert "A(Lpl) stands" in page(issue).body.text()
        assert lettering(issue, page(issue).css_first("img")) == {"Lpl"}


@pytest.mark.parametrize("notation", ["modern", "postal", "njudge"])
def test_every_order_has_its_part_of_the_map_even_when_no_map_is_drawn_again(
    tmp_path, monkeypatch, notation
):
    game = replace(chronicle(YEAR), notation=notation)
    write_site([game], tmp_path)
    break_maps(monkeypatch)
    write_site([game], tmp_path)

    for name in ("S1901M", "F1901M", "F1901R", "W1901A"):
        phase = page(tmp_path / f"vienna/{name}.html")
        written = {line.child.text().strip() for line in phase.css(".story .order")}
        traced = {trace.attrs["data-order"] for trace in phase.css(".trace")}
        assert traced
        assert traced == written - {"WAIVE"}


def test_an_issue_prints_the_press_of_a_game_in_fog(tmp_path):
    fog = variant_named("diplomyopia")
    spring = play(opening(fog), fog, france="A PAR - BUR")

    write_site([chronicle([spring], variant=fog, press=[Release("Italy", "Peace!")])], tmp_path)

    assert page(tmp_path / "issue.html").css_first(".press").text().endswith("Peace!")


def test_the_front_page_has_a_chart_with_the_leader_on_top(tmp_path):
    write_site([chronicle(YEAR)], tmp_path)

    front = page(tmp_path / "vienna/index.html")
    assert [node.text() for node in front.css(".leader text")] == ["Germany 5", "France 5"]
    assert [node.text() for node in front.css(".date")] == ["Start", "1901"]


def test_what_players_write_stays_text_on_every_page_and_map(tmp_path):
    game = chronicle(YEAR[:1], f"../{HOSTILE}", press=[Release(HOSTILE, HOSTILE, HOSTILE)])

    write_site([replace(game, aliases=(HOSTILE,))], tmp_path / "site")

    assert [path.name for path in tmp_path.iterdir()] == ["site"]
    for file in tmp_path.rglob("*.html"):
        assert HOSTILE in page(file).body.text()
        assert not page(file).css("[onerror], script:not([src^='../'])")
    for file in tmp_path.rglob("*.svg"):
        tags = {node.tag.rpartition("}")[2] for node in ElementTree.parse(file).iter()}
        assert not tags & {"script", "img"}


def test_publishing_again_draws_no_map_and_touches_no_file(tmp_path, monkeypatch):
    write_site([chronicle(YEAR[:2])], tmp_path)
    before = stamps(tmp_path)
    break_maps(monkeypatch)

    write_site([chronicle(YEAR[:2])], tmp_path)

    assert stamps(tmp_path) == before


def test_a_rolled_back_phase_leaves_no_page_and_other_files_stay(tmp_path):
    write_site([chronicle(YEAR[:2])], tmp_path)
    mine = [tmp_path / "notes.html", tmp_path / "vienna/F1901M-copy.html"]
    for file in mine:
        file.write_bytes((tmp_path / "vienna/F1901M.html").read_bytes())

    write_site([chronicle(YEAR[:1])], tmp_path)

    assert not list(tmp_path.rglob("F1901M.*")) + list(tmp_path.rglob("*F1901M-postal.*"))
    assert all(file.exists() for file in mine)


def test_a_phase_played_again_gets_a_new_map(tmp_path):
    game = chronicle(YEAR[:1])
    write_site([game], tmp_path)
    before = (tmp_path / "vienna/S1901M.svg").read_bytes()

    write_site([replace(game, views=(game.views[0], replace(game.views[1], results=())))], tmp_path)

    assert (tmp_path / "vienna/S1901M.svg").read_bytes() != before


def test_a_file_of_somebody_elses_is_never_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("My home page")

    with pytest.raises(InTheWay, match=r"index\.html"):
        write_site([chronicle(YEAR[:1])], tmp_path)

    assert [file.read_text() for file in tmp_path.iterdir()] == ["My home page"]


def test_an_interrupted_run_can_be_run_again(tmp_path, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        break_maps(patch, KeyboardInterrupt)
        write_site([chronicle(YEAR[:1])], tmp_path)

    write_site([chronicle(YEAR[:1])], tmp_path)

    assert (tmp_path / "vienna/S1901M.svg").exists()


def test_publishing_one_game_keeps_the_others_listed(tmp_path):
    write_site([chronicle(YEAR[:1], "vienna")], tmp_path)
    write_site([chronicle(YEAR[:1], "paris", state="finished")], tmp_path)

    assert [node.text() for node in page(tmp_path / "index.html").css("h3")] == ["vienna", "paris"]


def test_a_map_that_fails_to_draw_does_not_stop_the_site(tmp_path, monkeypatch, caplog):
    break_maps(monkeypatch)

    write_site([chronicle(YEAR[:1])], tmp_path)

    spring = page(tmp_path / "vienna/S1901M.html")
    assert "A PAR - BUR" in spring.body.text()
    assert not spring.css("img")
    assert "no coastline" in caplog.text


def albion(tmp_path, *arguments):
    home = {"ALBION_HOME": str(tmp_path / "home")}
    return CliRunner().invoke(main, list(map(str, arguments)), env=home)


def publish(tmp_path, *arguments):
    return albion(tmp_path, "publish", *arguments)


def test_the_judges_own_games_are_published_without_an_address(tmp_path):
    players = [f"--player={power}={power}@example.org" for power in STANDARD.powers]
    albion(tmp_path, "new", "vienna", "--gm", "gm@example.org", *players, "--set=notation=postal")
    albion(tmp_path, "process", "vienna")

    assert publish(tmp_path).exit_code == 0
    assert publish(tmp_path, tmp_path / "site", "--game", "nosuch").exit_code == 1

    site = tmp_path / "home/archive"
    assert "<b>France</b> <i>sent no orders</i>" in (site / "vienna/S1901M.html").read_text()
    assert "A(Lpl) stands" in (site / "vienna/S1901M.html").read_text()
    assert not any(b"example.org" in file.read_bytes() for file in site.rglob("*.*"))
    assert not (tmp_path / "site").exists()


def test_saved_games_are_published_with_no_database(tmp_path):
    done = publish(tmp_path, tmp_path / "site", "--saved", ALBION_1970, "--game", "1969cf")

    assert done.exit_code == 0, done.output
    assert [path.parent.name for path in tmp_path.rglob("S19*.html")] == ["1969cf"]
    assert not (tmp_path / "home").exists()


def test_a_game_that_is_not_there_is_named_and_nothing_is_written(tmp_path):
    done = publish(tmp_path, tmp_path / "site", "--saved", ALBION_1970, "--game", "nosuch")

    assert done.exit_code == 1
    assert 'holds no game "nosuch"' in done.output
    assert not (tmp_path / "site").exists()


def test_a_game_in_fog_is_published_without_its_orders(tmp_path):
    phases = [{"name": "S1901M", "orders": {"FRANCE": ["A PAR - BUR"]}}, {"name": "F1901M"}]
    saved = tmp_path / "fog.json"
    saved.write_text(json.dumps({"id": "mist", "map": "diplomyopia", "phases": phases}))

    assert publish(tmp_path, tmp_path / "site", "--saved", saved).exit_code == 0

    for name in ("issue", "mist/issue", "mist/index", "mist/S1901M"):
        assert "played in fog" in (tmp_path / f"site/{name}.html").read_text()
    issue = page(tmp_path / "site/issue.html")
    assert [node.text() for node in issue.css("h3, img")] == ["The present position"]
    for file in (tmp_path / "site").rglob("*.html"):
        assert "bur" not in page(file).body.text().lower().split()
        assert "-Bur" not in page(file).body.text()
