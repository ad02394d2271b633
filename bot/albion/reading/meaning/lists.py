"""Whether a text is orders and nothing else."""

from collections.abc import Sequence

from albion.reading.meaning.candidates import Drafter
from albion.reading.meaning.interpret import interpret
from albion.reading.prose.doubts import REPLACED, doubts_in
from albion.reading.prose.labels import label_of
from albion.reading.prose.letters import says_nothing
from albion.reading.prose.remarks import Writer
from albion.reading.prose.sentences import lines_of
from albion.reading.prose.wrapping import LONGEST_LINE
from albion.reading.syntax.find_orders import find_phrases
from albion.reading.syntax.gazetteer import Gazetteer
from albion.reading.syntax.words import split_words
from albion.rules.position import Position
from albion.rules.units import Power
from albion.rules.variant import Variant


def is_line_of_orders(text: str, names: Gazetteer) -> bool:
    words = split_words(text[:LONGEST_LINE])
    phrases = find_phrases(words, names, {}, "") if words else []
    found = False
    for line in lines_of(words, phrases, Writer(names)) if phrases else ():
        for sentence in line.sentences:
            label = label_of(sentence, ends_line=False)
            if sentence.opens_with_orders:
                if any(doubt is not REPLACED for doubt in doubts_in(sentence).values()):
                    return False
                found |= any(part.is_order and part.verb != "bare" for part in sentence.parts)
            elif not (label.plain if label else says_nothing(sentence, signs=False)):
                return found and any(part.in_notation for part in line.sentences[0].parts)
    return found


def is_doubtful_label(text: str, names: Gazetteer) -> bool:
    words = split_words(text[-LONGEST_LINE:])
    lines = list(lines_of(words, find_phrases(words, names, {}, ""), Writer(names)))
    label = label_of(lines[-1].sentences[-1], ends_line=True) if lines else None
    return bool(label and label.doubt)


def is_own_list(texts: Sequence[str], variant: Variant, position: Position, power: Power) -> bool:
    passage, said = interpret(texts, Drafter(variant, position, power), with_next=True)
    statements = [one.statement for one in said if one.statement.doubt is not REPLACED]
    doubted = any(one.doubt and one.doubt.why != "garbled" for one in statements)
    if passage.talks or doubted or any(one.layout != "line" for one in statements):
        return False
    own = [one.statement for one in said if one.entries]
    slips = sum(one.foreign for one in said)
    # "Paris holds." by itself is an answer to the reader.
    return (len(own) > 1 or any(one.in_notation for one in own)) and slips <= (len(own) > 1)
