import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from albion.reports.archive.site import write_site
from albion.reports.bulletin import Release
from albion.reports.map.draw import draw_svg
from albion.rules.start import opening
from albion.rules.view.views import View
from tests.reports.browser import chromium
from tests.reports.bulletins import HOSTILE, STANDARD, chronicle, first_year, mail, printed_in_1970

PRESS = (Release("Italy", f"{HOSTILE}\n{'wide' * 60}"),)
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"
CLOSE_UP_HOLDS_THE_ARROW = """() => {
  const arrow = document.querySelector('.trace[display=inline]').getBBox();
  const shown = document.querySelector('.close-up svg').viewBox.baseVal;
  return shown.width < 600 && shown.x < arrow.x && arrow.x + arrow.width < shown.x + shown.width
    && shown.y < arrow.y && arrow.y + arrow.height < shown.y + shown.height;
}"""

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    write_site([chronicle(first_year(), press=PRESS)], folder)
    return folder


def test_the_arrow_keys_step_through_a_game(browser, site):
    page = browser.new_page()
    page.goto((site / "index.html").as_uri())
    page.get_by_role("link", name="vienna", exact=True).click()
    page.get_by_role("link", name="From the start").click()

    for key, title in [
        ("ArrowLeft", "The start"),
        ("ArrowRight", "Spring 1901"),
        ("ArrowRight", "Fall 1901"),
        ("ArrowRight", "Fall 1901 retreats"),
        ("ArrowRight", "Winter 1901 builds"),
        ("ArrowRight", "Winter 1901 builds"),
        ("ArrowLeft", "Fall 1901 retreats"),
    ]:
        page.wait_for_load_state()
        page.keyboard.press(key)
        expect(page.locator("h1")).to_have_text(title, timeout=30_000)
        page.wait_for_function("document.querySelector('img')?.naturalWidth > 0")


def test_the_archive_fits_a_phone_and_runs_nothing_that_a_player_wrote(browser, site):
    page = browser.new_page(viewport={"width": 375, "height": 700})
    alerts = []
    page.on("dialog", lambda dialog: (alerts.append(dialog.message), dialog.dismiss()))

    for name in ("index.html", "issue.html", "vienna/index.html", "vienna/S1901M.html"):
        page.goto((site / name).as_uri())
        assert page.evaluate(OVERFLOW) <= 0, name
    assert alerts == []


def test_on_a_phone_a_tapped_order_is_shown_close_up_and_the_map_enlarges(browser, site):
    page = browser.new_page(viewport={"width": 375, "height": 700}, has_touch=True)
    page.goto((site / "vienna/S1901M.html").as_uri())
    order = page.get_by_role("button", name="A VEN - TYR")

    order.tap()

    assert page.locator(".trace:visible").get_attribute("data-order") == "A VEN - TYR"
    line, panel = order.bounding_box(), page.locator(".close-up").bounding_box()
    assert line["y"] + line["height"] <= panel["y"] < 700
    assert page.evaluate(CLOSE_UP_HOLDS_THE_ARROW)
    assert page.evaluate("scrollY") > 300
    expect(page.locator("a[rel=next]")).to_be_in_viewport(ratio=1)

    page.locator(".close-up svg").tap()
    assert page.locator(".large svg").bounding_box()["width"] >= 1000
    page.keyboard.press("ArrowRight")
    page.get_by_role("dialog").get_by_role("button", name="Close").tap()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator("h1")).to_have_text("Spring 1901")
    page.close()


def test_the_keyboard_lights_an_order_and_puts_it_out(browser, site):
    page = browser.new_page()
    page.goto((site / "vienna/S1901M.html").as_uri())
    page.get_by_role("button", name="F BRE - MAO").focus()

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.locator(".trace:visible").get_attribute("data-order") == "A MAR - SPA"
    expect(page.get_by_role("button", pressed=True)).to_have_text("A MAR - SPA")

    page.keyboard.press("Escape")
    expect(page.locator(".trace:visible")).to_have_count(0)
    page.close()


def test_without_script_a_phase_has_its_map_and_orders_and_no_dead_button(browser, site):
    page = browser.new_page(java_script_enabled=False, viewport={"width": 375, "height": 700})
    page.goto((site / "vienna/S1901M.html").as_uri())

    assert page.locator("img").is_visible()
    assert page.get_by_text("A VEN - TYR").is_visible()
    assert page.get_by_role("button").count() == page.locator(".trace:visible").count() == 0
    page.close()


@pytest.mark.parametrize("notation", ["modern", "njudge"])
def test_the_mail_fits_a_phone_even_without_its_map(browser, notation):
    page = browser.new_page(viewport={"width": 375, "height": 700})

    page.set_content(mail("FRANCE", printed_in_1970("1969BG"), press=PRESS, notation=notation).html)

    assert page.evaluate(OVERFLOW) <= 0
    assert max(picture.bounding_box()["height"] for picture in page.locator("img").all()) < 100


def test_the_mail_turns_its_letters_light_in_dark_mode(browser):
    page = browser.new_page(color_scheme="dark")
    page.set_content(mail("FRANCE", *first_year()[1:3]).html)

    colours = page.eval_on_selector_all(
        "body *", "all => all.map(one => getComputedStyle(one).color.match(/\\d+/g).map(Number))"
    )

    assert min(sum(colour[:3]) / 3 for colour in colours) > 160


def test_a_maps_tallies_keep_to_their_chips_in_a_wider_font(browser):
    start = opening(STANDARD)
    units = {at: replace(unit, power="AUSTRIA") for at, unit in start.units.items()}
    centres = dict.fromkeys(start.centres, "AUSTRIA") | {"LON": "ENGLAND"}
    svg = draw_svg(STANDARD, View(replace(start, units=units, centres=centres)))
    page = browser.new_page()

    page.set_content(f"<style>text {{ font-family: monospace }}</style>{svg}")

    long, beside = (page.get_by_text(words).bounding_box() for words in ("22 units", "0 units"))
    assert long["x"] + long["width"] < beside["x"] - 16
