"""What is said, and what must then be true of the page. The cases are model-labelled."""

import itertools
import re
import string
from dataclasses import dataclass, replace
from pathlib import Path

from cdpagent.language.en import spoken
from cdpagent.language.en.spoken.spelling import ALPHABET

COMMANDS = Path(__file__).parents[1] / "utterance_set"
CODE_WORDS = [names.partition("|")[0].replace("xray", "x-ray") for names in ALPHABET.split()]
DIGITS = "zero one two three four five six seven eight nine"
VALUES = {
    "first": """Anand Ines Tariq Freya Margaret Oliver Priya Daniel Fatima George Helen Ibrahim
        Kwame Lucy Martin Nadia Patrick Rosa Samuel Victor Wendy Yusuf Emma Henry Chloe Diego""",
    "last": """Rao Duarte Malik Lund Patel Johnson Garcia Williams Okafor Murphy Tanaka Robinson
        Kowalski Evans Hughes Fernandez Walker Singh Baker Novak Campbell Morgan Turner Costa""",
    "town": """Poole Crewe Slough Alnwick Leeds Bristol Oxford Denver Glasgow Dublin Boston Madrid
        Cardiff Toronto Reading Norwich Seattle Lisbon Brighton Houston Derby Perth Swindon""",
    "company": "Northwind Acme Redwood Summit Horizon Pioneer Falcon Meridian Atlas Beacon",
    "user": "sam robert admin maria peter guest julia thomas",
}
LABELS = {"first": "first name", "last": "last name", "user": "username"}
NOTES = """call back on Friday|leave it at the side door|prefers contact by email|needs a new quote
    |paid in full last week|ask about the delivery date|closed at weekends|send a paper invoice"""
WAYS = ("Set the {label} to {value}", "Type {value} in {label}", "The {label} is {value}")
# What a recogniser might have written, and what was meant.
SLIPS = """first:Pam:Sam first:Anna:Hannah first:Kim:Tim first:Harry:Gary first:Mary:Marie
    first:Ben:Ken last:Walter:Walker last:Barker:Parker last:Miller:Millar last:Martin:Morton
    town:Bolton:Boston town:Austin:Aston town:Dover:Denver town:Luton:Linton user:pam:sam"""
SOUND_ALIKES = """first:John:Jon first:Sean:Shaun first:Sarah:Sara first:Mark:Marc first:Ann:Anne
    first:Stephen:Steven last:Reed:Reid last:Clark:Clarke last:Gray:Grey last:Row:Rao
    town:Pool:Poole town:Leads:Leeds town:Crew:Crewe quantity:15:50 quantity:30:13"""


@dataclass(frozen=True)
class Case:
    """`before` is taken as heard already. `repair` is the reply to a question on a wrong value."""

    kind: str
    page: str
    said: str
    expected: str
    before: tuple[str, ...] = ()
    repair: str = ""


def spelled(text, *, code_words):
    """As a person would say it."""

    def name(character):
        if character.isdigit():
            return DIGITS.split()[int(character)]
        if not character.isalpha():
            return spoken.spell_out(character)
        at = string.ascii_lowercase.index(character.lower())
        return "capital " * character.isupper() + (
            CODE_WORDS[at] if code_words else character.upper()
        )

    return ", ".join(map(name, text))


def commands(random, count):
    """Those of the utterance set that have an effect, and nothing that only a typist writes."""
    lines = [
        Case("commands", file.stem, *line.split(" => "))
        for file in sorted(COMMANDS.glob("tuning/*.txt"))
        for line in file.read_text().splitlines()
        if re.fullmatch(r"[\w ,'?-]+\.? => (?!nothing|asks|says).*", line)
    ]
    return [_with_repair(one) for one in random.sample(lines, count)]


def _with_repair(case):
    word = re.match(r"\w+=(?!on\b|off\b)([A-Za-z]+)(?:; submit \w+)?$", case.expected)
    return replace(case, repair=_by_spelling(word[1])) if word else case


def _by_spelling(word):
    return f"No, spell {spelled(word.lower(), code_words=True)}"


def values(random, count):
    def case(field, said, value, repair):
        text = random.choice(WAYS[:2] if field == "notes" else WAYS)
        text = text.format(label=LABELS.get(field, field), value=said)
        return Case("values", "form", text, f"{field}={value}", repair=repair)

    found = [
        case(field, name, name, _by_spelling(name))
        for field, names in VALUES.items()
        for name in names.split()
    ]
    for number in map(str, random.sample(range(2, 300), 15)):
        found.append(case("quantity", number, number, f"No, I said {number}"))
    for field, length in [("phone", 7), ("reference", 5)] * 6:
        digits = "".join(random.choices(string.digits, k=length))
        said = spelled(digits, code_words=False).replace(",", "")
        found.append(case(field, said, digits, f"No, I said {said}"))
    for note in map(str.strip, NOTES.split("|")):
        found.append(case("notes", note, note, f"No, I said {note}"))
    return random.sample(found, count)


def repairs(random, count):
    def case(slip, said, *between):
        field, wrong, right = slip.split(":")
        before = (f"Set the {LABELS.get(field, field)} to {wrong}", *between)
        letters = spelled(right.lower(), code_words=random.random() < 0.5)
        said = said.format(right=right, letters=letters)
        return Case("repairs", "form", said, f"{field}={right}", before, f"No, spell {letters}")

    slips, alikes = SLIPS.split(), SOUND_ALIKES.split()
    found = [
        *(case(slip, "No, I said {right}") for slip in slips),
        *(case(slip, "No, I said {right}", "Next field") for slip in slips),
        *(case(slip, "Correct that") for slip in alikes),
        *(case(slip, "No, {right}, spelled {letters}") for slip in alikes[:-2]),
    ]
    return random.sample(found, count)


def accounts(random, count):
    """A user name, a password, and whether they are spelled with code words."""
    names = [name.lower() for name in VALUES["last"].split() if len(name) < 7]
    for code_words in itertools.islice(itertools.cycle([True] * 6 + [False] * 6), count):
        user = random.choice(string.ascii_lowercase) + random.choice(names)
        letters = "".join(random.choices(string.ascii_lowercase, k=5)).capitalize()
        yield user, f"{letters}{random.randrange(10, 100)}{random.choice('!#$-_*')}", code_words
