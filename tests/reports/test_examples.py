import re

import pytest

from albion.formats.variant.load import rules_page, variant_folders
from albion.reports.examples import with_examples_in
from tests.rules.table import variant_named


@pytest.mark.parametrize("name", sorted(variant_folders()))
def test_a_postal_reader_is_shown_no_modern_order(name):
    variant, page = variant_named(name), rules_page(name)

    units = re.findall(r"\b[AF] ([A-Z]{3})\b", with_examples_in(variant, page, "postal"))

    assert not variant.board.spaces.keys() & units
    assert with_examples_in(variant, page, "modern") == page


@pytest.mark.parametrize(
    ("name", "modern", "postal"),
    [
        ("standard", "Say which: F MAO - SPA/NC.", "Say which: F(MAO)-Spa(NC)."),
        ("standard", "F STP/SC B, or A LVP D", "Build F(StP-SC), or A(Lpl) disbands"),
        ("standard", "A POWER or A XYZ - PAR", "A POWER or A XYZ - PAR"),
        ("abstraction", "A MAR BOARD GOL LAND ALG FROM WES", "A(Mar) board GOL land Alg from WES"),
        ("cold-war", "A GDA AS A EGE - HAM", "A(Gda) AS A(Ege)-Ham"),
    ],
)
def test_only_the_orders_are_rewritten(name, modern, postal):
    assert with_examples_in(variant_named(name), modern, "postal") == postal
