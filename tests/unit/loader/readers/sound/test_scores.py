import sys
import zipfile

import pytest

from raagbase.errors import InputError
from raagbase.loader import readers
from raagbase.loader.catalogue import read_catalogue
from raagbase.loader.readers.contract import File, Hints

ABC = 'X:1\nT:Evening\nN:Raag: Yaman\nN:Sa: C4\nM:4/4\nL:1/4\nK:C\n"Am"B, D {G}E ^F- | ^F G ^F F | c4 |]\n'
KERN = """!!!OTL: Evening
!! Raag: Yaman
!! Sa: C4
**kern\t**kern
*M4/4\t*M4/4
1C\t4B
.\t4d
.\tgq
.\t4e
.\t[4f#
=\t=
1C\t4f#]
.\t4g
.\t4f#
.\t4f#
=\t=
1C\t1cc
*-\t*-
"""


def xml_note(step, octave=4, beats=1, alter=0, more=""):
    pitch = f"<pitch><step>{step}</step><alter>{alter}</alter><octave>{octave}</octave></pitch>"
    return f"<note>{pitch}<duration>{beats}</duration>{more}</note>" if beats else f"<note><grace/>{pitch}</note>"


XML = f"""<?xml version="1.0" encoding="UTF-8"?>
<score-partwise version="4.0"><work><work-title>Evening</work-title></work>
<credit><credit-words>Raag: Yaman</credit-words></credit><credit><credit-words>Sa: C4</credit-words></credit>
<part-list><score-part id="a"><part-name>Flute</part-name></score-part></part-list><part id="a">
<measure number="1"><attributes><divisions>1</divisions></attributes>
{xml_note("B", 3)}{xml_note("D")}{xml_note("G", beats=0)}{xml_note("E")}
{xml_note("F", alter=1, more='<tie type="start"/>')}</measure>
<measure number="2">{xml_note("F", alter=1, more='<tie type="stop"/>')}{xml_note("G")}{2 * xml_note("F", alter=1)}
</measure><measure number="3">{xml_note("C", 5, 4)}</measure></part></score-partwise>"""
SCORES = {"abc": ABC, "krn": KERN, "musicxml": XML, "xml": XML, "mxl": XML}


@pytest.mark.parametrize("suffix", SCORES)
def test_each_format_gives_the_same_tune(tmp_path, read, suffix):
    path = tmp_path / f"tune.{suffix}"
    path.write_text(SCORES[suffix])
    if suffix == "mxl":
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("META-INF/container.xml", "<container/>")
            archive.writestr("score.xml", XML)
    found = read(path)
    assert found.melody.sargam() == "N. R (P) G M P M M S'"
    assert found.melody.rows[:, 2].tolist() == [24, 24, 0, 24, 48, 24, 24, 24, 96]
    assert (found.title, found.label, found.sa.value) == ("Evening", "Yaman", 60)


def test_an_abc_file_holds_many_tunes_and_a_key_signature_counts(tmp_path):
    path = tmp_path / "book.abc"
    path.write_text(f"{ABC}\nX:2\nN:Sa: D4\nK:D\nD F A c d\n\nX:3\nN:Sa: C4\nK:C\nC ^F G F | F C\n")
    found = readers.read(File(path), Hints(read_catalogue())).compositions
    assert {c.id: c.melody.sargam() for c in found[1:]} == {"book-2": "S G P N S'", "book-3": "S M P M m S"}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.musicxml", XML[:500], "not well-formed MusicXML"),
        ("a.mxl", "PK\3\4", "cut short"),
        ("a.krn", KERN[:90], "cut short"),
        ("a.krn", ABC, "not Humdrum kern"),
        ("a.krn", KERN.replace("4g", "4#"), "'4#' cannot be read as one note"),
        ("a.krn", KERN.replace("*M4/4", "*M999999999/4"), "line 5: a number in this metre"),
        ("a.abc", ABC.replace("M:4/4", "M:999999999/4"), "line 5: a number in this metre"),
        ("a.musicxml", XML.replace("</divisions>", "</divisions><time><beats>999999999</beats></time>"), "metre"),
        ("a.abc", "Dear friend, a bad cafe", "not ABC"),
        ("a.abc", "X:1\nK:C\nz4 |", "no melody found"),
    ],
)
def test_a_cut_or_mislabelled_score_is_refused(tmp_path, read, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=cause):
        read(tmp_path / name)


def test_a_year_near_a_metre_is_no_metre(tmp_path, read):
    (tmp_path / "a.abc").write_text(ABC.replace("M:4/4", "N:[M: 1998]\nM:4/4\n% 1890"))
    assert read(tmp_path / "a.abc").melody.sargam() == "N. R (P) G M P M M S'"


def test_without_the_extra_one_sentence_says_how_to_install_it(tmp_path, read, monkeypatch):
    monkeypatch.setitem(sys.modules, "music21", None)
    (tmp_path / "a.abc").write_text(ABC)
    with pytest.raises(InputError, match=r"pip install '\.\[scores\]'"):
        read(tmp_path / "a.abc")
