"""The default graph and its partition: on real, small and odd collections, and from one night to the next."""

from dataclasses import replace
from statistics import mean, median

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

import raagbase
from benchmarks import clustering, inputs
from raagbase.music.composition import Composition
from tests import support


def small(*prefixes):
    return [c for c in support.read(support.shared(inputs.SMALL)) if c.id.startswith(prefixes)]


def groups(trial):
    """The raags in each community."""
    held = {}
    for c in trial.graph.compositions:
        if c.id in trial.membership:
            held.setdefault(trial.membership[c.id], set()).add(c.raag)
    return sorted(map(sorted, held.values()))


@pytest.fixture(scope="module")
def tagore(db):
    return clustering.trial(db, support.read(support.shared(support.GITABITAN)))


@pytest.mark.parametrize(
    ("path", "least"), [(inputs.CARNATIC, 0.75), (inputs.MAKAM, 0.54), (inputs.PAPER, 0.96), (inputs.SANGEET, 0.88)]
)
def test_one_default_holds_on_unlike_collections(db, path, least):
    trial = clustering.trial(db, support.read(support.shared(path)))
    assert trial.score().ari_all >= least
    assert len(trial.bridges) <= len(trial.graph) / 10


def test_on_tagores_songs_the_surer_half_is_clearly_better(main, tagore):
    found = main.data["partition"]
    assert found["ari_all"] >= 0.69 and found["ari_interval"][0] < found["ari_all"] < found["ari_interval"][1]
    assert found["labelled"] == 559 and tagore.score().ari_all >= 0.57
    middle, songs = median(found["confidence"].values()), support.gitabitan("main")
    surer, rest = ([c for c in songs if (found["confidence"][c.id] >= middle) == sure] for sure in (True, False))
    high, low = (
        adjusted_rand_score([c.raag for c in half], [str(found["membership"][c.id]) for c in half])
        for half in (surer, rest)
    )
    assert high > low + 0.25


def test_merged_raags_show_as_subgroups_and_families_follow_scales(main):
    by_raag = {raag: c for c in reversed(main.data["partition"]["details"]) for raag in list(c["raags"])[:2]}
    assert by_raag["Yaman"]["family"] != by_raag["Bhairavi"]["family"] != by_raag["Kafi"]["family"]
    assert by_raag["Khamaj"]["family"] == by_raag["Desh"]["family"]
    parted = [c for c in main.data["partition"]["details"] if c["subgroups"]]
    assert parted and all(sum(part["size"] for part in c["subgroups"]) == c["size"] for c in parted)


@pytest.mark.parametrize(("raags", "least"), [(5, 0.65), (10, 0.57)])
def test_five_songs_a_raag_are_enough(db, raags, least):
    support.shared(support.GITABITAN)
    draws = clustering.subsets(support.gitabitan("main"), raags, 5)
    assert mean(clustering.trial(db, songs).score().ari_all for songs in draws) >= least


@pytest.mark.parametrize(
    ("prefixes", "expected"),
    [
        (("yaman", "bhairav"), [["Bhairav"], ["Yaman"]]),
        (("yaman", "bhairav", "darbari"), [["Bhairav"], ["Darbari"], ["Yaman"]]),
        (("bhairav_j", "bhupali_n", "darbari_g", "marwa_p"), []),
        (("yaman",), [["Yaman"]]),
    ],
)
def test_a_students_notebook(db, prefixes, expected):
    assert groups(clustering.trial(db, small(*prefixes))) == expected


def test_no_community_of_the_notebook_mixes_unrelated_scales(db):
    allied = [
        {"Bhupali", "Deshkar"},
        {"Marwa", "Puriya", "Sohini"},
        {"Bageshri", "Bhimpalasi"},
        {"Darbari", "Jaunpuri"},
    ]
    found = groups(clustering.trial(db, small("")))
    assert len(found) >= 6 and all(len(own) == 1 or any(set(own) <= kin for kin in allied) for own in found), found


@pytest.mark.parametrize("raag", ["Bhairavi", "Bihag", "Khamaj"])
def test_one_raag_alone_is_one_family(db, raag):
    support.shared(support.GITABITAN)
    trial = clustering.trial(db, [c for c in support.gitabitan("main") if c.raag == raag])
    assert (trial.families == 0).mean() > 0.9


@pytest.mark.parametrize("others", [0, 30])
def test_a_thousand_copies_stay_together(db, others):
    tune, *rest = support.songs(others + 1)
    trial = clustering.trial(db, [*(replace(tune, id=f"copy{n}") for n in range(1000)), *rest])
    assert len({trial.membership[f"copy{n}"] for n in range(1000)}) == 1 and not trial.bridges


def test_a_row_of_counts_joins_by_its_counts_and_costs_the_others_nothing(db, tagore):
    songs = tagore.graph.compositions
    like = max(
        (c for c in songs if c.raag == "Bhairavi"),
        key=lambda c: tagore.default[0].confidence[tagore.graph.positions[c.id]],
    )
    trial = clustering.trial(db, [*songs, Composition.of("row", like.counts)])
    assert trial.membership["row"] == trial.membership[like.id]
    assert trial.score().ari_all == pytest.approx(tagore.score().ari_all, abs=0.01)


def test_fifty_raags_in_a_corpus_beyond_the_sample(db, monkeypatch):
    monkeypatch.setattr("raagbase.model.space.SAMPLE", 1000)
    assert clustering.trial(db, clustering.fifty_raags()).score().ari_all > 0.85


def test_small_changes_move_little(db, tagore):
    songs = tagore.graph.compositions
    edited = [clustering.trial(db, clustering.with_one_note_changed(songs, seed)) for seed in range(3)]
    fewer = [clustering.trial(db, clustering.one_in_a_hundred_fewer(songs, seed)) for seed in range(3)]
    moved = [median(t.moved_in(tagore) / len(songs) for t in own) for own in (edited, fewer)]
    assert moved[0] <= 0.005 and moved[1] <= 0.035
    assert median(len(t.bridges & tagore.bridges) / len(t.bridges) for t in fewer) >= 0.8
    assert all(len(tagore.edges.items() - t.edges.items()) <= 0.15 * len(t.edges) for t in fewer)


def test_communities_keep_their_keys_while_their_numbers_change(db, name, tmp_path):
    songs, table = support.songs(45), tmp_path / "a.csv"
    first = raagbase.run(support.sequence_table(table, songs), corpus=name).data["partition"]["details"]
    more = [replace(c, id=f"more{n}") for n, c in enumerate(support.songs(9, 1, [first[-1]["raag"]]))]
    raagbase.load(support.sequence_table(table, songs + more), corpus=name)
    second = raagbase.cluster(name).data["partition"]["details"]
    assert second[0]["name"] == first[-1]["name"]
    assert {c["name"]: c["key"] for c in second} == {c["name"]: c["key"] for c in first}
    assert raagbase.status(name).data["corpora"][0]["runs"][0]["moved"] == 0


def test_a_large_table_of_three_raags_is_not_split(db):
    draw, rows = np.random.default_rng(0), support.read(support.shared(support.PAPER)) * 8
    drawn = (draw.multinomial(sum(c.counts), np.array(c.counts) / sum(c.counts)).tolist() for c in rows)
    songs = [
        Composition.of(str(n), counts, raags=c.raags) for n, (c, counts) in enumerate(zip(rows, drawn, strict=True))
    ]
    assert clustering.trial(db, songs).score().ari_all > 0.9


def test_copies_share_their_community_and_confidence(db):
    rows = support.read(support.shared(inputs.CARNATIC))
    trial = clustering.trial(db, [*rows, *(replace(c, id=f"z{c.id}") for c in rows)])
    places = dict(
        zip(trial.ids, zip(trial.default[0].membership, trial.default[0].confidence, strict=True), strict=True)
    )
    assert all(places[c.id] == places[f"z{c.id}"] for c in rows)
