from itertools import product

import pytest

from albion.formats.variant.load import load_variant
from albion.reading.orders import read_orders
from albion.reports.pad.page import open_page
from albion.reports.pad.post import Post
from albion.rules.orders.options import legal_orders, power_orders
from albion.rules.start import opening
from tests.club import _position
from tests.pad.positions import MOVES, data_of, lines_under
from tests.reports.bulletins import HOSTILE

POST = Post("judge@example.org", True)


def branches(choices):
    yield choices
    for choice in choices:
        yield from branches(choice["next"]) if "next" in choice else ()


@pytest.mark.parametrize("name", ["standard", "abstraction", "cold-war"])
def test_the_pad_offers_each_legal_order_once_and_the_judge_reads_it_back(name):
    variant = load_variant(name)
    position = opening(variant)

    sheets = data_of(open_page("demo", variant, position, POST, None))["sheets"]

    assert [*sheets] == [*variant.played]
    for power, sheet in sheets.items():
        lines = [*lines_under(sheet["choices"])]
        texts = [line["text"] for line in lines]
        legal = [*power_orders(variant, position, power)]
        for unit in position.units_of(power):
            legal += legal_orders(variant, position, unit)
        assert sorted(text for text in texts if " R " not in text) == sorted(map(str, legal))
        for line, notation in product(lines, ("text", "postal")):
            mail = [f"PHASE {position.phase}", line[notation]]
            *_, reading = read_orders(mail, variant, position, power)
            assert str(reading.entry) == line["text"]
        for buttons in branches(sheet["choices"]):
            assert len({one["label"] for one in buttons}) == len(buttons)


def test_far_shores_have_a_list_of_their_own_and_the_board_is_told_in_words():
    variant = load_variant("standard")

    page = open_page("demo", variant, _position(variant, MOVES), POST, None)

    army = next(one for one in data_of(page)["sheets"]["FRANCE"]["choices"] if one["at"] == "BRE")
    under = {one.get("at"): one.get("under") for one in army["next"]}
    assert (under["PIC"], under["LON"]) == ("Move to", "Go by convoy to")
    assert "<b>Germany</b>: army in Ruhr." in page


def test_a_name_stays_text_and_the_page_allows_nothing_from_elsewhere():
    variant = load_variant("standard")

    page = open_page(f"</script>{HOSTILE}", variant, opening(variant), POST, None)

    assert data_of(page)["game"] == f"</script>{HOSTILE}"
    assert page.count("<script") == page.count("</script>") == 2
    assert "default-src &#39;none&#39;" in page
    assert "unsafe-" not in page
