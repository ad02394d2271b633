"""Seeded properties of the reader."""

import random
from itertools import pairwise

import pytest

from albion.reading.orders import accepted, read_entries, read_orders
from albion.reading.parsers import vocabulary, word_lists
from albion.reading.syntax import find_orders
from albion.rules.orders.kinds import Retreat
from albion.rules.orders.submission import Ahead, Condition
from tests.reading.promises import check_promises
from tests.reading.reader import read
from tests.rules.random_play import random_game
from tests.rules.table import variant_named
from tests.variants import DISTINCT

WORDS = [
    word
    for lists in (vocabulary("orders"), word_lists("remarks"))
    for group in lists.values()
    for word in group
]
PIECES = [
    *("A Par", "A Mar", "F MAO", "A War", "A Sil", "A Gol", "F Gol", "Bur", "Ukr", "Spa", "Nor"),
    *(
        "And",
        "Wes",
        "Alg",
        "Germany",
        "Fall 1901",
        "IF A WAR R UKR",
        "ELSE",
        "ENDIF",
        "A Par - Bur",
    ),
    *(
        "-",
        "S",
        "R",
        "C",
        "H",
        "D",
        "B",
        "\n",
        "\n\n",
        ".",
        ",",
        "(",
        ")",
        ":",
        "?",
        "\t",
        "/",
        "2",
    ),
]


@pytest.mark.parametrize("name", DISTINCT)
def test_every_order_prints_to_text_that_reads_back_as_itself(name):
    variant = variant_named(name)
    count = 0
    for at, submissions, _ in random_game(variant, random.Random(1), 25):
        for power, submission in submissions.items():
            lines = [str(order) for order in submission.orders]
            assert accepted(read_orders(lines, variant, at, power)) == list(submission.orders)
            count += len(lines)
    assert count > 100


@pytest.mark.parametrize("name", DISTINCT)
def test_every_order_sent_with_a_retreat_reads_back_as_itself(name):
    variant = variant_named(name)
    phases = list(random_game(variant, random.Random(2), 60))
    count = 0
    for (at, _, outcome), (following, submissions, _) in pairwise(phases):
        made = [
            one.order for one in outcome.results if isinstance(one.order, Retreat) and one.succeeded
        ]
        if at.phase.kind != "R" or not made:
            continue
        when = tuple(Condition(retreat) for retreat in made)
        for power, submission in submissions.items():
            for order in submission.orders[:3]:
                ahead = Ahead(order, following.phase.kind, when)
                (entry,) = accepted(read_orders([str(ahead)], variant, at, power, with_next=True))
                assert (str(entry), entry.kind) == (str(ahead), ahead.kind)
                count += 1
    assert count or variant.has("right_hand"), "the game had no retreats"


@pytest.mark.parametrize("name", ["standard", "abstraction", "cold-war"])
def test_the_short_way_gives_what_the_full_reading_gives(name):
    variant, rng = variant_named(name), random.Random(3)
    played = list(random_game(variant, rng, 12))
    lines = [str(order) for _, sent, _ in played for one in sent.values() for order in one.orders]
    for at, submissions, _ in played:
        for power, submission in submissions.items():
            own = [str(order) for order in submission.orders]
            mistyped = [line.replace("A ", "F ") for line in own[:2]]
            for line in (*own, *mistyped, *rng.sample(lines, 6)):
                full = accepted(read_orders([line], variant, at, power))
                assert list(read_entries(line, variant, at, power)) == full, line


def test_no_run_of_the_grammar_s_words_breaks_a_promise():
    rng = random.Random(4)
    for n in range(2500):
        words = [
            rng.choice(WORDS if rng.random() < 0.3 else PIECES) for _ in range(rng.randint(1, 12))
        ]
        check_promises(" ".join(words), n)


def test_no_run_of_characters_breaks_a_promise():
    rng = random.Random(5)
    for n in range(500):
        top = rng.choice((0x80, 0x300, 0x3000, 0x20000))
        check_promises("".join(chr(rng.randrange(top)) for _ in range(rng.randint(0, 60))), n)


@pytest.mark.parametrize(
    "piece", ["Par, ", "A Par - ", "Par Bur\n", "A Mar R Bur ", "IF A Par H\n", "( "]
)
def test_the_parser_s_work_grows_in_step_with_the_text(piece, monkeypatch):
    calls = []
    clause_of = find_orders.clause_of
    monkeypatch.setattr(
        find_orders, "clause_of", lambda tokens: calls.append(1) or clause_of(tokens)
    )

    def work(copies):
        calls.clear()
        read(piece * copies)
        return len(calls)

    assert work(300) <= 2.5 * work(150)
