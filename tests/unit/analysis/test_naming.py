from dataclasses import replace

import pytest

from raagbase.analysis import naming
from raagbase.loader.catalogue import read_catalogue
from raagbase.music.composition import count_matrix, shares
from tests import support


@pytest.mark.parametrize(
    ("labels", "near", "expected"),
    [
        (["Bilawal"] * 6 + [""] * 4, True, ("Bilawal", "Bilawal")),
        (["Bilawal"] * 4 + ["Alhaiya Bilawal"] * 3 + ["Desh"] * 2 + [""], True, ("Bilawal/Alhaiya Bilawal", None)),
        (["kirtan"] * 5 + ["baul"] * 4 + ["Bhairav-kirtan"], True, ("kirtan/baul", None)),
        (["Bhairav"] * 10, True, ("like Bilawal", None)),  # the label dominates, but the notes are not its own
        (["Bilawal", "Desh"] + [""] * 8, False, ("mixed", None)),
        (["Bilawal"] + [""] * 9, False, ("unnamed", None)),
    ],
)
def test_a_name_needs_evidence(labels, near, expected):
    catalogue = read_catalogue()
    songs = catalogue.label(
        [replace(c, label=label) for c, label in zip(support.songs(10, raags=["Bilawal"]), labels, strict=True)]
    )
    nearest = catalogue.raags["Bilawal"] if near else None
    holding = naming.Holding.of(songs)
    named = naming.by_labels(holding, shares(count_matrix(songs)).mean(axis=0), catalogue.raags)
    assert (named or (naming.by_notes(holding, nearest), None)) == expected
