"""Lines that end without a full stop: chat logs, forms, e-mail headers, signatures and tables."""

from collections.abc import Callable

from ...annotations.batch import INSIDE, START
from .fillers import Fillers, capitalize
from .sentences import LaidSentence

_CHAT_OPENINGS = [
    "",
    "",
    "{name}: ",
    "{name}: ",
    "[{time}] {name}: ",
    "[{time}:07] {name}: ",
    "[{date} {time}] {name}: ",
    "{date}, {time} - {name}: ",
    "{time} {name}: ",
    "({time}) {name}: ",
    "{name} ({time}): ",
    "{name} [{time}]: ",
    "<{name}> ",
    "{time} <{name}> ",
    "{name} {time}\n",
    "{name} – {date} {time}\n",
]
_HEADERS = ["Feladó Küldve Címzett Másolat Tárgy", "From Sent To Cc Subject", "Dátum Tárgy Címzett"]
_LABELS = "Név Cím Tel. Telefon E-mail Dátum Időpont Helyszín Ár Megjegyzés Melléklet Szül. Kelt"
_GREETINGS = ["Kedves {}!", "Tisztelt {}!", "Szia {}!", "Szia {},", "Kedves {},", "Helló {}"]
_CLOSINGS = "Üdvözlettel: Üdvözlettel, Üdvözlettel Tisztelettel: Köszönettel, Üdv, Üdv: Puszi"


def make_chat(sentences: list[LaidSentence], fillers: Fillers) -> list[LaidSentence]:
    """A message a line, with its speaker and time in front or on a line of their own."""
    random = fillers.random
    style, names = random.choice(_CHAT_OPENINGS), [fillers.person() for _ in range(3)]
    result: list[LaidSentence] = []
    for sentence in sentences:
        if result and (sentence.start == INSIDE or sentence.gap == " " and random.random() < 0.2):
            result.append(sentence)
            continue
        if result and random.random() < 0.7:
            result[-1].text = result[-1].text.rstrip(".") or result[-1].text
        text = sentence.text
        if random.random() < 0.4:  # Messages are short.
            text = text.split(", ")[0] + "." if ", " in text[1:] else text
        if random.random() < 0.4:
            text = text[0].lower() + text[1:]
        opening = style.format(name=random.choice(names), time=fillers.time(), date=fillers.date())
        result += [LaidSentence(line, "\n") for line in (opening + text).split("\n")]
    return result


def add_records(sentences: list[LaidSentence], fillers: Fillers) -> list[LaidSentence]:
    """Put fields or a table among the sentences, or make a letter of them."""
    random = fillers.random
    sentences = sentences[: random.randint(1, 6)]
    if random.random() < 0.4:
        labels = random.choice([*_HEADERS, "", ""]).split()
        lines = [f"{label}: {fillers.value()}" for label in labels]
        greeting = random.choice(_GREETINGS).format(fillers.person())
        signature = [fillers.person(), *(fillers.value() for _ in range(random.randint(0, 3)))]
        _insert(sentences, len(sentences), [fillers.pick(_CLOSINGS), *signature])
        _insert(sentences, 0, [*lines, greeting])
    else:
        for _ in range(random.randint(1, 2)):
            lines = _table(fillers) if random.random() < 0.25 else _fields(fillers)
            _insert(sentences, random.randint(0, len(sentences)), lines)
    return sentences


def _insert(sentences: list[LaidSentence], place: int, lines: list[str]) -> None:
    if place < len(sentences):
        sentences[place].gap, sentences[place].start = "\n", START
    sentences[place:place] = [LaidSentence(line, "\n") for line in lines]


def _fields(fillers: Fillers) -> list[str]:
    random = fillers.random
    separator = random.choice([": "] * 8 + [":\t", " : ", "\t", " ........ "])
    spell: Callable[[str], str] = random.choice([*[capitalize] * 4, str.lower, str.upper])
    return [
        spell(random.choice([fillers.pick(_LABELS), fillers.phrase()]))
        + separator
        + fillers.value()
        for _ in range(random.randint(1, 6))
    ]


def _table(fillers: Fillers) -> list[str]:
    random = fillers.random
    separator, n_columns = random.choice(["\t", "\t", " | ", ";", " – "]), random.randint(2, 4)
    return [
        separator.join(fillers.value() for _ in range(n_columns))
        for _ in range(random.randint(2, 5))
    ]
