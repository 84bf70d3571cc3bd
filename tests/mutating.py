"""Spoils good input at random, as a bad paste, a damaged file or a prankster would."""

import copy
import re

ODD = (
    *["٣", "²", "½", "①", "９", "𝟗", "Ⅷ", "\0", "\ud800", "\udfff", "\ufeff", "\u202e", "\u2028"],
    *["İ", "ß", "ſ", "ﬁ", "K", "\u0301", "😀", "\x1c", "\x85", "\xad", "\r", "\n", "\n\n", "\t"],
    *['"', "“", "'", "(", ")", "[", "]", "{", "}", "⟦", "⟧", "<", ">", "<p>", "&#0;", "&#xD800;"],
    *[",", ":", ";", "|", "•", "*", "#", "\\", "/", "%s", "-", "−", "+", ".", "!", "=", "x", "d"],
    *["d0", "d1", "0d6", "d12+99", "99d99", "Str+", "+100", "-100", "x0", "AP ", "RoF 0", "Size "],
)
NUMBERS = ("0", "-1", "99", "100", "9999", "10000", "1e9", "1.5", "9" * 12, "9" * 5000, "٣", "²")
VALUES = (
    *[None, True, "", [], {}, [[]], [None], {"a": None}, "\ud800", "\0", "d0", "1001d6", "Str-"],
    *[0, -1, 1, 3, 99, 100, 9999, 10**12, 10**400, -(10**12), 1.5, float("nan"), float("inf")],
)


def spoilt_text(chance, text):
    for _ in range(chance.choice([1, 1, 2, 4])):
        start = chance.randrange(len(text) + 1)
        end = start + chance.choice([0, 0, 1, 5, 30])
        numbers, how = list(re.finditer("[0-9]+", text)), chance.random()
        if how < 0.35 and numbers:
            (start, end), new = chance.choice(numbers).span(), chance.choice(NUMBERS)
        elif how < 0.75:
            new = chance.choice(ODD)
        elif how < 0.85:
            new = text[chance.randrange(len(text) + 1) :][: chance.choice([0, 8, 40])]
        else:
            new = (text[start:end] or chance.choice(ODD)) * chance.choice([2, 70, 300])
        text = text[:start] + new + text[end:]
    return text


def spoilt_bytes(chance, data):
    for _ in range(chance.choice([1, 3])):
        at = chance.randrange(len(data))
        data = data[:at] + chance.randbytes(chance.choice([1, 4])) + data[at + 1 :]
    return data[: chance.randrange(len(data))] if chance.random() < 0.2 else data


def spoilt_document(chance, document):
    """A copy of some JSON with a few values changed."""
    document = copy.deepcopy(document)
    places = list(_places(document))
    for holder, key in chance.sample(places, chance.choice([1, 2, 5])):
        if isinstance(holder[key], str) and chance.random() < 0.5:
            holder[key] = spoilt_text(chance, holder[key])
        else:
            holder[key] = copy.deepcopy(chance.choice(VALUES))
    return document


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])
