"""Orders are tapped in Chromium, and the mail that Send would open goes to a real judge."""

from datetime import timedelta
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest
from playwright.sync_api import expect

from albion.judge.commands.orders import submit
from albion.judge.game.order_file import entries_of
from albion.judge.game.run_phase import open_phase
from albion.judge.game.transaction import working
from albion.store import phases
from tests.club import JUDGE, _position, compose
from tests.pad.positions import ARCHIVE, BUILDS, MOVES, RETREATS, file_of, link_in, phase
from tests.reports.browser import chromium

pytestmark = pytest.mark.slow

SCREENS = {"desktop": (1280, 800), "phone": (375, 667)}
AFLOAT = phase(
    "OCT1914M",
    {"ENGLAND": ["A LON", "F NTH", "F ENG", "A ENG", "A EDI"], "GERMANY": ["A BER"]},
    {"ENGLAND": ["LON", "BEL"], "GERMANY": ["BER", "HOL"]},
)

# The game, whose pad it is, and for each order its taps: a code is the map, and the rest buttons.
KINDS = {
    "moves": (
        {"position": MOVES},
        "France",
        {
            "A PAR - BUR": "PAR, BUR",
            "A MAR S A PAR - BUR": "MAR, Support…, PAR, BUR",
            "A GAS S A MAR": "GAS, Support…, MAR, MAR",
            "A BRE - PIC VIA": "BRE, PIC, By convoy",
            "F ENG C A BRE - PIC": "ENG, Convoy…, BRE, PIC",
            "F MAO - SPA/SC": "MAO, SPA, South coast",
            "A PIC H": "PIC, PIC",
        },
    ),
    "retreats": (
        {"position": RETREATS},
        "France",
        {"F MAO R SPA/NC": "MAO, SPA, North coast", "A BUR D": "Army in Burgundy, Disband"},
    ),
    "builds": (
        {"position": BUILDS},
        "Russia",
        {"F STP/NC B": "STP, Fleet, north coast", "A WAR B": "WAR, Army", "WAIVE": "Waive a build"},
    ),
    "removals": (
        {"position": BUILDS},
        "Turkey",
        {"F BLA D": "BLA, Disband", "A SMY D": "SMY, Disband"},
    ),
    "abstraction": (
        {"variant": "abstraction", "position": AFLOAT},
        "England",
        {
            "A EDI BOARD NTH LAND DEN FROM HEL": "EDI, Board a fleet…, NTH, DEN, HEL",
            "A ENG LAND BEL": "ENG, Army in the English Channel, BEL, From any sea",
            "A LON R YOR WAL": "LON, If dislodged…, YOR, WAL",
            "EXCHANGE WITH GERMANY GIVE BEL TAKE HOL IN OCTOBER 1914": (
                "Exchange centres…, BEL, HOL"
            ),
        },
    ),
    "free start": (
        {"variant": "abstraction", "free_start": "on"},
        "England",
        {"PLACE F LON": "LON, Fleet", "PLACE A YOR": "YOR, Army"},
    ),
    "opening": (
        {"variant": "cold-war", "opening": "ask"},
        "USA",
        {"SETUP RUHR": "Start with RUHR"},
    ),
    "air support": (
        {"variant": "cold-war"},
        "USA",
        {"A HAM AS A MUN - PRA": "HAM, Air support…, MUN, PRA"},
    ),
}


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def pages(browser):
    return {
        name: browser.new_page(
            viewport={"width": wide, "height": tall},
            has_touch=name == "phone",
            reduced_motion="reduce",
        )
        for name, (wide, tall) in SCREENS.items()
    }


@pytest.fixture(autouse=True)
def _no_complaint_and_no_request(pages):
    faults = []

    def request(one):
        if not one.url.startswith(("file:", "data:", "http://127.0.0.1:")):
            faults.append(one.url)

    def console(said):
        if said.type == "error":  # As it would be if the page broke its own policy.
            faults.append(said.text)

    for page in pages.values():
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", request)
        page.on("console", console)
    yield
    assert not faults


def visit(page, club, link):
    if page.url != "about:blank":
        page.evaluate("sessionStorage.clear()")
        page.goto("about:blank")
    page.goto(f"{file_of(club, link).as_uri()}#{urlsplit(link).fragment}")


# Where on the screen a thumb would go for one of the choices that are offered.
SPOT = """(at) => {
  const spots = (choices) => choices.flatMap((one) => [one, ...spots(one.next ?? [])]);
  const [x, y] = spots(Object.values(data.sheets).flatMap((one) => one.choices))
    .find((one) => one.at === at).spot;
  const { x: left, y: top } = new DOMPoint(x, y).matrixTransform(
    document.querySelector("#map > svg").getScreenCTM());
  return [left, top];
}"""


def tap(page, taps):
    for one in taps.replace(", north", "\0north").split(", "):
        if len(one) == 3 and one.isupper():
            touch(page, *page.evaluate(SPOT, one))
        else:
            page.locator("#choices").get_by_text(one.replace("\0", ", "), exact=True).click()


def touch(page, x, y):
    is_phone = page.viewport_size["width"] == SCREENS["phone"][0]
    (page.touchscreen.tap if is_phone else page.mouse.click)(x, y)


def width_in_view(page):
    return float(page.locator("#map > svg").get_attribute("viewBox").split()[2])


def mail_from(page, sender):
    link = urlsplit(page.locator("#send").get_attribute("href"))
    fields = dict(parse_qsl(link.query))
    assert link.scheme == "mailto"
    assert fields.keys() == {"subject", "body"}
    return unquote(link.path), compose(
        sender, unquote(link.path), fields["body"], fields["subject"]
    )


def on_file(game, power):
    return sorted(map(str, game.look(lambda g: entries_of(g.file.submissions()[power.upper()]))))


@pytest.mark.parametrize("kind", KINDS)
def test_the_judge_files_exactly_what_was_tapped(open_club, pages, kind):
    how, power, orders = KINDS[kind]
    club = open_club(**ARCHIVE)
    game, player = club.new_game(**how, early="off"), club.person(power)
    first = player.last

    for page, notation in zip(pages.values(), ("", "&notation=postal"), strict=True):
        visit(page, club, link_in(first) + notation)
        for taps in orders.values():
            tap(page, taps)
        address, mail = mail_from(page, player.address)
        player.post(mail)

        assert address == first.reply_to
        assert on_file(game, power) == sorted(orders)
        assert page.locator("#arrows .mark").count() >= len(orders) - 1
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        player.send("CANCEL ALL")
        assert not on_file(game, power)


def test_orders_are_changed_and_removed_by_keyboard_and_builds_are_counted(open_club, pages):
    club, page = open_club(**ARCHIVE, plus_addressing=False), pages["phone"]
    game = club.new_game(position=BUILDS, early="off")
    visit(page, club, link_in(game.russia.last))

    page.locator("#step").focus()
    for key in ("Tab", "Enter", "Escape", "Tab", "Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_have_text("Build an army in Moscow.")
    tap(page, "SEV, Army, Waive a build, SEV, Fleet, WAR, Army")
    expect(page.get_by_role("status")).to_contain_text("more than the 3 due")
    page.get_by_role("button", name="Remove: Waive a build").click()
    expect(page.locator("#count")).to_have_text("2 of 3")
    page.reload()

    address, mail = mail_from(page, game.russia.address)
    game.russia.post(mail)
    assert address == JUDGE
    assert on_file(game, "Russia") == ["A MOS B", "F SEV B"]
    assert page.url.partition("key=")[2][:16] not in page.evaluate("JSON.stringify(sessionStorage)")


def test_a_thumb_need_not_be_exact_and_moves_the_map_without_ordering(open_club, pages):
    club, page = open_club(**ARCHIVE), pages["phone"]
    visit(page, club, link_in(club.new_game().italy.last))
    orders, whole = page.locator("#orders code"), page.get_by_role("button", name="Whole map")

    # The first tap zooms in, and the second still means the same unit.
    whole.click()
    x, y = page.evaluate(SPOT, "ROM")
    page.mouse.dblclick(x, y)
    expect(orders).to_have_text(["A ROM H"])

    tap(page, "VEN")
    whole.click()
    x, y = page.evaluate(SPOT, "PIE")
    under = page.evaluate("at => document.elementFromPoint(...at).dataset.at", [x - 19, y])
    touch(page, x - 19, y)
    assert under != "PIE"
    expect(orders).to_have_text(["A ROM H", "A VEN - PIE"])

    before, (x, y) = width_in_view(page), page.evaluate(SPOT, "VEN")
    screen = page.context.new_cdp_session(page)
    for kind, gaps in (("Start", (-20, 20)), ("Move", (-40, 40)), ("End", ())):
        fingers = [{"x": x + gap, "y": y} for gap in gaps]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    assert width_in_view(page) == pytest.approx(before / 2, rel=0.02)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 30, y - 20)
    page.mouse.up()
    assert page.evaluate(SPOT, "VEN") == pytest.approx([x + 30, y - 20], abs=2)
    expect(page.locator("#back")).to_be_hidden()


def test_copy_gives_text_that_the_judge_files_from_a_reply(open_club, pages):
    club, page = open_club(**ARCHIVE), pages["desktop"]
    game = club.new_game(variant="france-austria")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(page, club, link_in(game.france.last))

    tap(page, "BRE, MAO")
    page.get_by_role("button", name="Copy the text").click()
    expect(page.locator("#copy")).to_have_text("Copied")
    game.france.send(page.evaluate("navigator.clipboard.readText()"), quote=True)

    assert on_file(game, "France") == ["F BRE - MAO"]


def test_the_pad_has_its_reader_s_notation_and_says_how_long_is_left(open_club, browser):
    club, page = open_club(**ARCHIVE), browser.new_page(reduced_motion="reduce")
    game = club.new_game(variant="france-austria", notation="postal")
    game.austria.send("SET NOTATION modern")
    game.play(france="A Par H", austria="A Vie H")
    page.clock.install(time=game.deadline - timedelta(hours=5, minutes=30))

    for player, taps, order, sea, other in (
        (game.france, "PAR, BUR", "A(Par)-Bur", "ADS", "ADR"),
        (game.austria, "TRI, ADR", "F TRI - ADR", "ADR", "ADS"),
    ):
        visit(page, club, link_in(player.last))
        tap(page, taps)
        expect(page.locator("#orders code")).to_have_text([order])
        expect(page.locator("#text")).to_have_value(f"PHASE F1901M\n{order}")
        assert {sea, other} & {*page.locator("#map text").all_text_contents()} == {sea}

    expect(page.locator("#due")).to_contain_text("UTC, in 5 hours")
    page.clock.fast_forward("06:00:00")
    expect(page.locator("#due")).to_contain_text("which has passed")
    page.close()


def test_a_link_addresses_only_the_judge_and_a_stale_pad_is_refused(open_club, pages):
    club, page = open_club(**ARCHIVE), pages["phone"]
    game = club.new_game(variant="france-austria")
    link, seat = link_in(game.france.last), game.france.last.reply_to

    for crafted in (seat.replace(".org", ".net"), f"{seat},spy@example.net", f"{seat}?cc=a", "%"):
        visit(page, club, link.replace(seat, crafted))
        expect(page.get_by_role("alert")).to_be_visible()
        assert mail_from(page, game.france.address)[0] == JUDGE

    visit(page, club, link.partition("#")[0])
    page.get_by_role("link", name="France").click()
    tap(page, "Army in Paris, Picardy")
    question = game.france.post(mail_from(page, game.france.address)[1])
    game.france.send("CONFIRM", to=question)
    assert on_file(game, "France") == ["A PAR - PIC"]

    visit(page, club, link)
    tap(page, "MAR, SPA")
    game.play(austria="A Vie H")
    assert game.france.post(mail_from(page, game.france.address)[1]).problems
    assert not on_file(game, "France")
    page.reload()
    expect(page.locator("h1")).to_have_text("This phase is over")
    page.get_by_role("link", name="Order for Fall 1901").click()
    expect(page.locator("h1")).to_have_text("France, Fall 1901")


CORNERED = phase(
    "F1902M",
    {"FRANCE": ["A VIE", "A SPA", "F POR"], "AUSTRIA": ["A BUD", "A TRI", "A GAL"]},
    {"FRANCE": ["PAR", "BRE", "MAR"], "AUSTRIA": ["VIE", "BUD", "TRI"]},
)


@pytest.mark.parametrize("screen", SCREENS)
def test_a_practice_game_is_played_through_a_retreat_and_a_build(server, pages, screen):
    page = pages[screen]
    page.evaluate("location.protocol === 'about:' || sessionStorage.clear()")
    page.goto(server.url)
    page.get_by_label("Variant").select_option("france-austria")
    page.get_by_role("combobox", name="Your power").select_option("FRANCE")
    page.get_by_role("button", name="Start").click()
    tap(page, "Army in Paris, BUR")
    page.get_by_text("Type orders").click()
    page.get_by_label("Typed orders").fill("Brest to Paris")
    page.get_by_role("button", name="Play Spring 1901").click()
    expect(page.get_by_role("alert")).to_contain_text("Paris has no coast", timeout=30_000)
    page.get_by_label("Typed orders").fill("")
    page.get_by_role("button", name="Play Spring 1901").click()
    expect(page.locator("#own")).to_contain_text("A PAR - BUR", timeout=30_000)
    page.go_back()  # To the page that answered the mistake.
    expect(page.locator("h1")).to_have_text("France, Fall 1901")

    with server.turn, working(server.practice.installation) as transaction:
        game = transaction.named(page.url.rpartition("/")[2])
        game.record.phase = None
        connection = transaction.connection
        phases.supersede(connection, phases.history(connection, game.record.id), transaction.now)
        open_phase(game, _position(game.variant, CORNERED))
        austria = next(seat for seat in game.players if seat.computer)
        attack = ["A BUD - VIE", "A TRI S A BUD - VIE", "A GAL H"]
        submit(game, austria, attack, transaction.now, by_gm=True)  # They outrank the computer's.
    page.reload()
    page.get_by_role("button", name="Hold all").click()
    page.get_by_role("button", name="Play Fall 1902").click()
    expect(page.locator("#own")).to_contain_text("dislodged your army in Vienna", timeout=30_000)

    tap(page, "Army in Vienna, BOH")
    page.get_by_role("button", name="Play Fall 1902 retreats").click()
    expect(page.locator("#own")).to_contain_text("Gains Portugal and Spain", timeout=30_000)
    tap(page, "Brest, Fleet")
    page.get_by_role("button", name="Play Winter 1902 builds").click()
    expect(page.locator("h1")).to_have_text("France, Spring 1903", timeout=30_000)
    expect(page.locator("#choices")).to_contain_text("Army in Bohemia")
    expect(page.locator("#choices")).to_contain_text("Fleet in Brest")

    page.get_by_role("button", name="Take back a move").click()
    expect(page.locator("#orders")).to_contain_text("F BRE B", timeout=30_000)
