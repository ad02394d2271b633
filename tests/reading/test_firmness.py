"""Layout says how firm an order is. The mails are France's first, and all are model-labelled."""

import pytest

from albion.reading.orders import is_list_of_orders, looks_like_orders
from albion.reading.results import Accepted, Complaint, Doubtful, LooksLikePress
from albion.rules.start import opening
from tests.reading.reader import read
from tests.rules.table import variant_named

STANDARD = variant_named("standard")
START = opening(STANDARD)
BUR, PIC, GAS = "A PAR - BUR", "A PAR - PIC", "A PAR - GAS"
SPA, MAO = "A MAR - SPA", "F BRE - MAO"
LIST = "A Par - Bur\nA Mar - Spa\nF Bre - MAO"


def summary(text):
    """Firm orders as they are, loose ones with ~, offered ones with ?, and complaints as !."""
    found = []
    for one in read(text, at=START):
        if isinstance(one, Accepted):
            found.append("~" * one.loose + str(one.entry))
        elif isinstance(one, Doubtful):
            found.append(("?" if one.offered else "-") + str(one.entry))
        elif isinstance(one, Complaint):
            found.append("!")
        elif isinstance(one, LooksLikePress):
            found.append(f"press {one.power}".strip())
    return found


@pytest.mark.parametrize(
    "above",
    [
        "New plan:",
        "Here's the plan:",
        "I think I'll go with these:",
        "Maybe these will do:",
        "OK, here goes nothing:",
        "Not much choice really:",
        "Nothing clever this time:",
        "What I'm going to do:",
        "Against my better judgement:",
        "Against Germany:",
        "As agreed with England:",
        "As England and Italy suggested:",
        "After what Italy said:",
        "After Germany asked:",
        "After a chat with Italy I propose:",
        "Because I think Italy expects Piedmont:",
        "Because of Italy's advice:",
        "To do as Italy suggests:",
        "Same as last turn:",
        "Just like last time:",
        "Not sure about these:",
        "Second thoughts after talking to England:",
        "Is it OK if I change to this?",
        "Could you file these if there is time?",
        "Preliminary orders, not final:",
        "Despite what Germany said, I'm attacking:",
        "Don't love these, but here goes:",
        "These replace my earlier orders, thanks for waiting:",
        "Best to stop Germany:",
        "Germany never answered, so:",
        "If it's not too late:",
        "If I don't write again, use these:",
        "Ignore my last mail and use these:",
        "Sorry I missed last turn:",
        "My orders for the spring:",
        "Spring 1901",
        "France",
        "I can't think of anything better:",
        "Couldn't sleep, so I did my orders:",
        "Hope you had a good weekend",
        "If France is to survive I must be bold and leave nothing at home",
        "Germany lied to me last turn",
        "Is the deadline on Friday?",
        "I don't trust Italy.",
        "Italy says he will move Venice to Tyrolia.",
        "Should I be worried about England? Probably not. Anyway",
        "Hi,\n\nWhat a week! I was away in London, and only saw the reminder today.\n",
        "If Germany moves to Burgundy I'm in trouble\n",
        "Otherwise all is well.\n",
        "Plans for Fall 1901: take Spain.\n",
        "In place of my earlier orders:",
        "We shall see in the end if it works.\n",
        "In the fall I want Spain, Portugal and Belgium.\n",
    ],
)
def test_what_stands_above_a_list_leaves_it_firm(above):
    assert summary(f"{above}\n{LIST}") == [BUR, SPA, MAO]


@pytest.mark.parametrize(
    "below",
    [
        "Cheers, that sounds great.",
        "One question: when is the deadline?",
        "Not sure about these.",
        "Maybe I'll change them tomorrow",
        "If that's illegal let me know",
        "Or is it too late?",
        "hope that works",
        "Thanks\nJean",
        "PS Germany is lying to everybody.",
        "\nThat was harder than I thought.",
    ],
)
def test_what_stands_below_a_list_leaves_it_firm(below):
    assert summary(f"{LIST}\n{below}") == [BUR, SPA, MAO]


@pytest.mark.parametrize(
    "line",
    [
        "A Par - Bur (expect it to bounce)",
        "A Par - Bur (I don't trust him)",
        "A Par - Bur (Germany said he wouldn't go there)",
        "A Par - Bur (may bounce)",
        "A Par - Bur (should be safe)",
        "A Par - Bur (probably a bounce)",
        "A Par - Bur (in case Munich goes to Burgundy)",
        "A Par - Bur [arranged bounce]",
        "A Par - Bur -- he will never see it coming",
        "A Par - Bur; this keeps Munich out",
        "A Par - Bur. Let's see what he does.",
        "A Par - Bur // defensive",
        "A Par - Bur, as I told England",
        "A Par - Bur, which should keep him honest",
        "A Par - Bur because Germany might attack",
        "A Par - Bur so that Munich can't get in",
        "A Par - Bur to stop A Mun - Bur",
        "A Par - Bur just to be safe",
        "A Par - Bur for a bounce with Munich",
        "Par to Bur to block the German army",
        "Par to Bur to cut support",
        "Paris to Burgundy to keep Germany out",
        "Paris to Burgundy - I don't trust Germany",
        "Paris to Burgundy, hoping for a bounce",
        "Paris to Burgundy, because Germany has been silent all week and\nI do not like it",
        "Paris to Burgundy is the move.",
        "Paris to Burgundy it is!",
        "* Paris to Burgundy please",
    ],
)
def test_a_remark_that_is_set_off_or_gives_a_reason_leaves_a_line_firm(line):
    assert summary(f"Busy week here.\n\n{line}\nA Mar - Spa") == [BUR, SPA]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I'll move Paris to Picardy.", [PIC]),
        ("Hi Bob,\n\nI'll move Paris to Picardy.\n\nThanks,\nJean", [PIC]),
        ("Paris will go to Picardy. Marseilles will go to Spain.", [PIC, SPA]),
        ("I don't trust Germany, so I'll move Paris to Burgundy.", [BUR]),
        ("I'm moving Paris to Burgundy because Germany won't answer.", [BUR]),
        ("Could you move Paris to Picardy for me?", [PIC]),
        ("What a week. Please change Paris to A Par - Gas.", [GAS]),
        ("What a week. Actually, move Paris to Gascony.", [GAS]),
        ("What a week. I'd like Paris to go to Gascony instead.", [GAS]),
        ("Germany has gone quiet. I've changed my mind. Paris goes to Gascony.", [GAS]),
        ("Germany has gone quiet. Make that A Par - Gas.", [GAS]),
        ("Germany scares me. Send Paris to Burgundy instead of Picardy.", [BUR]),
        ("Germany scares me. I'd rather move Paris to Gascony.", [f"~{GAS}"]),
        ("Please disregard my last mail, I want Paris to Gascony", [GAS]),
        ("Sorry I'm late. My orders: A Par - Bur, A Mar - Spa", [BUR, SPA]),
        ("What a week. I'll move Paris to Picardy.", [f"~{PIC}"]),
        ("Germany worries me. I'll move Paris to Burgundy. Wish me luck!", [f"~{BUR}"]),
        ("I hope you had a good weekend. I'll move Paris to Picardy.", [f"~{PIC}"]),
        ("Picture this. Paris goes to Picardy. England panics.", [f"~{PIC}"]),
        ("Paris goes to Picardy. England panics.", [f"~{PIC}"]),
        ("Busy week, but I'll move Paris to Picardy.", [f"~{PIC}"]),
        ("Lovely weather.\n\nParis will go to Picardy.", [f"~{PIC}"]),
    ],
)
def test_a_sentence_is_firm_if_it_is_all_that_is_said_or_asks_for_a_change(text, expected):
    assert summary(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Maybe A Par - Gas would be wiser.", [f"?{GAS}"]),
        ("Should I move Paris to Gascony?", [f"?{GAS}"]),
        ("A Par - Gas?", [f"?{GAS}"]),
        ("I might send Paris to Gascony.", [f"?{GAS}"]),
        ("I'm thinking of Paris to Gascony.", [f"?{GAS}"]),
        ("Perhaps Paris to Gascony is better. Not sure.", [f"?{GAS}"]),
        ("If Italy attacks, I'll move Paris to Gascony.", [f"?{GAS}"]),
        ("I'll move Paris to Gascony if Italy attacks.", [f"?{GAS}"]),
        ("I'll move Paris to Gascony, unless Italy objects.", [f"?{GAS}"]),
        ("Germany is convinced I'll move Paris to Gascony.", [f"?{GAS}"]),
        ("I won't move Paris to Gascony.", [f"-{GAS}"]),
        ("Italy told me to move Paris to Gascony.", [f"-{GAS}"]),
        ("Next turn I'll move Paris to Gascony.", [f"-{GAS}"]),
        ("A Par - Gas?\nA Mar - Spa", [f"?{GAS}", SPA]),
        ("Maybe A Par - Gas\nA Mar - Spa\nF Bre - MAO", [f"?{GAS}", SPA, MAO]),
        ("A Mar - Spa\nA Par - Gas if Italy agrees\nF Bre - MAO", [SPA, f"?{GAS}", MAO]),
        ("Last turn I ordered:\nA Par - Pic\n\nA Mar - Spa", [f"-{PIC}", SPA]),
        ("Last turn:\nA Par - Pic\nThis turn:\nA Par - Bur", [f"-{PIC}", BUR]),
        ("Next turn's plan:\nA Par - Pic", [f"-{PIC}"]),
        ("Germany wants:\nA Par - Pic", [f"-{PIC}"]),
        ("My options:\nA Par - Pic\nA Par - Gas\nA Mar - Spa", [f"?{PIC}", f"?{GAS}", SPA]),
        ("My orders:\nA Par - Pic\nA Par - Gas", [PIC, GAS]),
        ("Spring plan:\nA Par - Pic\nActually, A Par - Gas", [PIC, GAS]),
        (
            "What I told Germany:\nA Par - Pic\n\nWhat I'm really doing:\nA Par - Bur",
            [f"-{PIC}", BUR],
        ),
        ("Please ignore these:\nA Par - Pic", [f"-{PIC}"]),
        ("Ignore these, please:\nA Par - Pic", [f"-{PIC}"]),
        ("Cancel these, please:\nA Par - Pic", [f"-{PIC}"]),
        ("Don't use these, they were my draft:\nA Par - Pic", [f"-{PIC}"]),
        ("Please treat these as cancelled:\nA Par - Pic", [f"?{PIC}"]),
        ("Next turn, I'll play:\nA Par - Pic", [f"-{PIC}"]),
        ("Next turn, hopefully:\nA Par - Pic", [f"-{PIC}"]),
        ("What happens if I do this?\nA Par - Pic", [f"?{PIC}"]),
        ("Do not file these:\nA Par - Pic", [f"?{PIC}"]),
        ("What I sent Italy, for your amusement:\nA Par - Pic", [f"?{PIC}"]),
        ("Here is what I told Germany, all lies:\nA Par - Pic", [f"-{PIC}"]),
        ("Germany proposed these, but I refused:\nA Par - Pic", [f"-{PIC}"]),
        ("After that Italy suggested:\nA Par - Pic", [f"?{PIC}"]),
        ("After some thought he proposed this:\nA Par - Pic", [f"?{PIC}"]),
        ("After last turn Germany has recommended:\nA Par - Pic", [f"?{PIC}"]),
        ("Since then Italy wrote to me:\nA Par - Pic", [f"?{PIC}"]),
        ("Germany told me that:\nA Par - Pic", [f"-{PIC}"]),
        ("A Mar - Spa, and next turn, A Par - Bur", [SPA, f"-{BUR}"]),
        ("A Mar - Spa, and if Germany agrees, A Par - Bur", [SPA, f"?{BUR}"]),
        ("I'll move Paris to Burgundy for safety unless England objects.", [f"?{BUR}"]),
        ("A Par - Gas. Just kidding, lol.", [f"-{GAS}"]),
        ("A Par - Bur: is that legal?", [f"?{BUR}"]),
        ("A Par - Bur - was my first idea", [f"?{BUR}"]),
        ("Please cancel A Par - Pic, A Mar - Spa.", ["CANCEL PAR", f"-{SPA}"]),
        ("Cancel A Par - Bur and move Marseilles to Spain", ["CANCEL PAR", SPA]),
        ("Not A Par - Pic but A Par - Bur", [f"-{PIC}", BUR]),
        ("I said A Par - Pic but I meant A Par - Bur", [f"-{PIC}", BUR]),
        ("If Germany attacks:\nA Par - Pic\nOtherwise:\nA Par - Bur", [f"?{PIC}", f"?{BUR}"]),
    ],
)
def test_doubt_demotes_an_order_and_reaches_no_other_line(text, expected):
    assert summary(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A Par - Bur\n\nThe moves I turned down:\nA Par - Pic", [BUR, f"?{PIC}"]),
        ("Plan A:\nA Par - Bur\nPlan B:\nA Par - Pic\nA Mar - Spa", [BUR, f"?{PIC}", f"?{SPA}"]),
        ("A Par - Bur\n\nAlso considered: A Par - Pic", [BUR, f"?{PIC}"]),
        ("A Par - Bur\n\nRejected alternatives\nA Par - Pic", [BUR, f"?{PIC}"]),
        ("New plan:\nA Par - Bur\n\nA Par - Pic", [BUR, PIC]),
        ("A Par - Bur\nIgnore that\nA Par - Pic", [BUR, PIC]),
        ("North:\nA Par - Bur\nSouth:\nA Mar - Spa", [BUR, SPA]),
        ("A Par - Bur\n\nCorrection:\nA Par - Pic", [BUR, PIC]),
        ("A Par - Bur\n\nNo wait, scrap that:\nA Par - Pic", [BUR, PIC]),
        ("A Par - Bur\nA Par - Pic", [BUR, PIC]),
        ("A Par - Bur\n\nI'll move Paris to Picardy.", [BUR, f"?{PIC}"]),
        ("What a week. I'll move Paris to Picardy.\n\nA Par - Bur", [f"?{PIC}", BUR]),
        ("A Par - Bur\n\nWhat a week. I'll move Marseilles to Spain.", [BUR, f"~{SPA}"]),
        ("A Par - Bur\n\nPS On second thoughts, send Paris to Picardy.", [f"?{BUR}", PIC]),
    ],
)
def test_where_a_mail_contradicts_itself_layout_decides(text, expected):
    assert summary(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hi Italy! Don't worry. I'll move Marseilles to Spain.", ["press ITALY", f"?{SPA}"]),
        ("Dear Germany,\n\nParis goes to Picardy, I promise.", ["press GERMANY", f"?{PIC}"]),
        ("Dear Germany,\n\nI'll move Paris to Picardy instead.", ["press GERMANY", f"?{PIC}"]),
        ("Italy,\nI'll move Marseilles to Spain.", ["press ITALY", f"?{SPA}"]),
        ("Italy, I'll move Marseilles to Spain.", ["press ITALY", f"?{SPA}"]),
        ("To England: I'll move Brest to MAO.", ["press ENGLAND", f"?{MAO}"]),
        ("My dear Italian friend,\nI will move Marseilles to Spain", ["press ITALY", f"?{SPA}"]),
        ("Hello England and Germany, shall we talk?", ["press ENGLAND"]),
        ("Sorry Italy, I'll move Marseilles to Spain.", ["press ITALY", f"?{SPA}"]),
        ("Yo Germany!\nA Par - Pic", ["press GERMANY", f"?{PIC}"]),
        ("I can support you. Paris to Burgundy.", [f"?{BUR}"]),
        ("Good morning, Italy. Peace?", ["press ITALY"]),
        ("Hey Italy - peace?\n\nA Mar - Spa", ["press ITALY", SPA]),
        ("A Par - Pic\nA Mun - Ruh\nF Kie - Hol", ["press", f"?{PIC}"]),
        ("A Mun - Ruh\nF Kie - Hol\n\nA Par - Pic", ["press", PIC]),
        ("A Par - Pic\nA Mun - Ruh\nA Mar - Spa", [PIC, "!", SPA]),
        ("You take Belgium. I'll move Paris to Picardy.", [f"?{PIC}"]),
        ("Italy, Austria and Turkey are all against me.", []),
        ("England and I have fallen out.", []),
        ("Ah, well.", []),
        ("Great news, everyone.", []),
        ("Thanks for sorting out Italy's address.", []),
        ("Hi, France here.\nA Par - Pic", [PIC]),
    ],
)
def test_a_letter_without_its_heading_changes_nothing_by_its_sentences(text, expected):
    assert summary(text) == expected


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("Paris goes to Picardy and Marseilles tags along behind.", "Marseilles tags along behind"),
        ("I'll move Paris to Picardy, and the fleet potters about.", "the fleet potters about"),
        ("Paris holds and so does Brest", "so does Brest"),
        ("A Par - Pic, A Xanadu - Spa", "A Xanadu - Spa"),
        ("Paris to Picardy, then sail round to Portugal", "sail round to Portugal"),
        ("A Par - Pic\nMarseilles to Xanadu", "Marseilles to Xanadu"),
        ("A Par - Pic and Marseilles to Xanadu", "Marseilles to Xanadu"),
        ("Paris to Picardy with Marseilles covering Burgundy", "Marseilles covering Burgundy"),
        ("Paris to Picardy. Marseilles trundles to Spain.", "Marseilles trundles to Spain"),
    ],
)
def test_half_of_what_was_ordered_is_never_dropped_in_silence(text, rest):
    listed = [one for one in read(text, at=START) if isinstance(one, Complaint | Doubtful)]

    assert any(rest in one.text for one in listed)


@pytest.mark.parametrize(
    "text",
    [
        "I think Germany will move Munich to Burgundy.",
        "What a turn. Venice moves to Piedmont, and all is lost.",
        "I'll support you into Belgium.",
        "I hope they cancel everything.",
        "Paris is lovely, and Brest is not.",
        "A fleet in Brest can't reach Spain.",
        "Munich holds a beer festival every year.",
    ],
)
def test_talk_draws_no_complaint(text):
    assert summary(text) == []


@pytest.mark.parametrize(
    "text", ["A Par - Mun", "I'll move Paris to Munich.", "I'll move Paris to Xanadu.", "A Mun H"]
)
def test_what_is_plainly_meant_as_an_order_does(text):
    assert summary(text) == ["!"]


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        (LIST, True),
        ("A Par - Bur", True),
        (f"Hi,\n\nMy orders:\n{LIST}\n\nThanks,\nJean", True),
        (f"Spring 1901\n{LIST}", True),
        ("Paris to Burgundy\nMarseilles to Spain", True),
        (f"{LIST}\nA Pic - Xanadu", True),
        ("Paris will hold.", False),
        ("Paris holds.", False),
        ("Sounds good. Paris will hold.", False),
        ("A Par - Bur?", False),
        (f"{LIST}\n\nDoes that suit you?", False),
        (f"Here is what I suggest:\n{LIST}", False),
        ("A Par - Bur\nA Mun - Ruh", False),
        ("Thanks!", False),
        ("", False),
    ],
)
def test_a_list_of_one_s_own_orders_says_nothing_else(text, listed):
    assert is_list_of_orders(text.split("\n"), STANDARD, START, "FRANCE") is listed


@pytest.mark.parametrize(
    ("line", "is_one"),
    [
        ("- A Mun - Ruh, please", True),
        ("2. Paris to Burgundy (he won't expect it)", True),
        ("Build A Par", True),
        ("I'll move Paris to Burgundy", False),
        ("Paris to Burgundy would be rash", False),
        ("A Par - Bur?", False),
    ],
)
def test_a_line_of_orders_is_anyone_s(line, is_one):
    assert looks_like_orders(line, STANDARD) is is_one
