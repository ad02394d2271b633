"""Makes the README's pictures with the product: python tools/readme_pictures.py

They show Spring 1902 of the game 1969CF, as ALBION printed it in 1970. Needs chromium on PATH.
"""

import base64
import shutil
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

from msgspec.structs import replace
from playwright.sync_api import sync_playwright

from albion.formats.saved_game.game import read_saved_games
from albion.formats.variant.load import load_variant
from albion.replay import replay
from albion.reports.bulletin import Bulletin
from albion.reports.letters.phase.result_mail import result_mail
from albion.reports.map.draw import draw_png
from albion.reports.map.raster.close_up import close_up
from albion.rules.view.views import Viewer, view

ROOT = Path(__file__).parent.parent
GAMES = ROOT / "tests/reports/albion-1970.jsonl"
IMAGES = ROOT / "docs/images"
DEADLINE = datetime(1970, 2, 9, 18, 0, tzinfo=UTC)


def main() -> None:
    variant, viewer = load_variant("standard"), Viewer("AUSTRIA")
    saved = next(game for game in read_saved_games(GAMES) if game.id == "1969CF")
    before, outcome = replay(saved, variant).played[0]
    # The zine printed no centres. In Spring 1902 each power owned its own and those it stood on.
    held = {at: unit.power for at, unit in before.units.items() if at in variant.board.centres}
    after = replace(outcome.after, centres=before.centres | held)
    seen = view(
        variant, viewer, replace(before, centres=after.centres), replace(outcome, after=after)
    )
    picture = draw_png(variant, seen, title="1969CF", postal=True)
    written = DEADLINE - timedelta(weeks=2)
    bulletin = Bulletin(
        "1969CF", "Austria", viewer, (seen,), seen.after, written, DEADLINE, notation="postal"
    )
    report = result_mail(variant, bulletin)
    html = report.html or ""
    for name, png in (("map", picture), ("close-up", close_up(picture, report.close_up) or b"")):
        inline = "data:image/png;base64," + base64.b64encode(png).decode()
        html = html.replace(f"cid:{name}", inline)
    IMAGES.mkdir(exist_ok=True)
    (IMAGES / "map.png").write_bytes(picture)
    (IMAGES / "result-mail.png").write_bytes(on_a_phone(html))


def on_a_phone(html: str) -> bytes:
    chromium = shutil.which("chromium") or sys.exit("There is no chromium on PATH.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 375, "height": 836}, device_scale_factor=2)
        page.set_content(html)
        return page.screenshot()


if __name__ == "__main__":
    main()
