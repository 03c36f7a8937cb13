"""The PO reader takes what `msgfmt` takes. The expected values are those that it gives."""

import pytest

from kickdoor.diagnostics import Problem, Source
from kickdoor.text import po

START = 'msgctxt "toad.name"\nmsgid "Toad"\n'


def parse(text, charset="UTF-8"):
    header = f'msgid ""\nmsgstr "Content-Type: text/plain; charset={charset}\\n"\n'
    return po.parse(Source("de.po", header + text))[1:]


@pytest.mark.parametrize(
    "text",
    [
        START + 'msgstr\n"Kröte"',
        START + 'msgstr "Krö" "te"',
        START + 'msgstr"Kröte" # warzig',
        START + r'msgstr "Kr\303\266te"',
        START + r'msgstr "Kr\303" "\266te"',
        START + r'msgstr "\x4br\xc3\xB6te"',
        START + r'msgstr "Kro\314\210te"',
        START + 'msgstr "Krö\\\nte" \\\n',
        START + 'msgid_plural "Toads" msgstr [ 00 ] "Kröte" msgstr[1] "Kröten"',
        'msgctxt "toad.name" msgid "Toad" msgstr "Kröte"',
        'domain "messages"\n#! no-wrap\n#| msgid "Frog"\n' + START + '\fmsgstr "Kröte"',
    ],
)
def test_every_spelling_of_an_entry(text):
    (entry,) = parse(text)
    (again,) = po.parse(Source("de.po", po.dump([entry])))
    for each in (entry, again):
        assert (each.context, each.source, each.translation) == ("toad.name", "Toad", "Kröte")
        assert not each.obsolete


def test_escaped_bytes_are_in_the_declared_encoding():
    assert parse(START + r'msgstr "\257aba"', "ISO-8859-2")[0].translation == "Żaba"


def test_a_remark_stays_with_its_line_and_a_flag_goes_to_the_next_entry():
    text = 'msgid "a" msgstr "A" # mine\nmsgid "b" msgstr "B" #, fuzzy\n#~ msgid "c" msgstr\n#~ "C"'
    assert [(e.translation, e.comments, e.flags, e.obsolete) for e in parse(text)] == [
        ("A", ["mine"], [], False),
        ("B", [], [], False),
        ("C", [], ["fuzzy"], True),
    ]


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ("msgstr", "is broken"),
        ('msgstr "Krö\nte"', "is broken"),
        ('msgstr "Krö"te"', "is broken"),
        (r'msgstr "Kr\ote"', "is broken"),
        (r'msgstr "Kr\366te"', "no letters in UTF-8"),
        ('msgstr "a" msgstr "b"', "out of place"),
    ],
)
def test_a_broken_entry_is_refused_at_its_line(ending, message):
    with pytest.raises(Problem) as raised:
        parse(START + ending)
    found = raised.value.diagnostic
    assert message in found.message and found.span.line == 5


def test_an_entry_of_very_many_lines():
    (entry,) = parse(START + 'msgstr ""\n' + '"ab"\n' * 100_000)
    assert entry.translation == "ab" * 100_000
