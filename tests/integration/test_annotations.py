"""What analysts write on communities and edges outlives clustering and loads."""

from dataclasses import replace

import pytest

import raagbase
from raagbase.edition import edition
from tests import support
from tests.support import ask


def notes_on_communities(db, corpus):
    return set(ask(db, "MATCH (k:Checked {corpus: $c}) RETURN k.note, k.key, k:Community", c=corpus))


@pytest.fixture
def table(tmp_path):
    return tmp_path / "a.csv"


def test_notes_follow_a_community_and_are_kept_when_it_ends(db, name, table):
    songs = support.songs(48)
    raagbase.run(support.sequence_table(table, songs[:45]), corpus=name)
    ask(db, "MATCH (k:Community {corpus: $c, partition: true}) SET k:Checked, k.note = k.name", c=name)
    ask(db, "MATCH (c {corpus: $c})-[r:IN_COMMUNITY]->({partition: true}) SET r.agreed = c.raag", c=name)
    before = notes_on_communities(db, name)
    raagbase.cluster(name)
    assert notes_on_communities(db, name) == before and len(before) == 3

    support.sequence_table(table, songs)
    assert "annotated 3 communities" in str(raagbase.load(corpus=name, dry_run=True))
    raagbase.load(corpus=name)
    assert not ask(db, "MATCH ({corpus: $c})-[r:IN_COMMUNITY|BRIDGES_TO]->() RETURN r", c=name)
    raagbase.run(corpus=name)
    assert notes_on_communities(db, name) == before
    assert ask(db, "MATCH ({corpus: $c})-[r:IN_COMMUNITY]->() RETURN count(r.agreed)", c=name) == [(45,)]

    support.sequence_table(table, [c for c in songs if c.raag != "Kafi"])
    with pytest.raises(raagbase.InputError, match="analysts have annotated"):
        raagbase.run(corpus=name)
    raagbase.run(corpus=name, force=True)
    assert notes_on_communities(db, name) == {(note, key, note != "Kafi") for note, key, _ in before}
    assert ask(db, "MATCH (k:FormerCommunity {corpus: $c}) RETURN k.note", c=name) == [("Kafi",)]


def test_a_note_on_an_edge_that_ends_is_kept_and_a_dry_run_says_so(db, name, table):
    raagbase.run(support.count_table(table, support.songs(30)), corpus=name, threshold=0.8)
    ask(db, "MATCH (a {corpus: $c})-[e:SIMILAR_TO]->(b) SET e.note = a.id + ' ' + b.id", c=name)
    notes = set(ask(db, "MATCH ({corpus: $c})-[e:SIMILAR_TO]->() RETURN e.note", c=name))
    foreseen = raagbase.load(corpus=name, threshold=0.97, dry_run=True)
    assert f"{foreseen.data['edges_removed']} annotated edges would end" in str(foreseen)
    raagbase.run(corpus=name, threshold=0.97)
    staying = set(ask(db, "MATCH ({corpus: $c})-[e:SIMILAR_TO]->() RETURN e.note", c=name))
    kept = "MATCH (a {corpus: $c})-[:HAD_EDGE]->(f {edge_from: a.id}) RETURN f.note, f.edge_from + ' ' + f.edge_to"
    former = ask(db, kept, c=name)
    assert all(note == ends for note, ends in former) and len(former) == foreseen.data["edges_removed"] > 0
    assert staying | {(note,) for note, _ in former} == notes


def test_an_analysts_own_edge_does_not_disable_the_shortcut_but_an_upgrade_does(db, name, table):
    raagbase.run(support.count_table(table, support.songs(12)), corpus=name)
    ask(
        db,
        "MATCH (a {corpus: $c, id: 's0'}), (b {corpus: $c, id: 's1'}) CREATE (a)-[:SIMILAR_TO {by: 'ear'}]->(b)",
        c=name,
    )
    assert "No file has changed" in str(raagbase.run(corpus=name))
    ask(db, "MATCH (n:Corpus {corpus: $c}) SET n.inputs = replace(n.inputs, $now, 'older')", c=name, now=edition())
    assert "Read 1 file" in str(raagbase.run(corpus=name))
    assert ask(db, "MATCH ({corpus: $c})-[e {by: 'ear'}]->() RETURN count(e)", c=name) == [(1,)]


def test_notes_on_a_raags_notes_outlive_its_last_composition(db, name, table):
    songs = support.songs(31)
    raagbase.load(support.count_table(table, [replace(songs[0], label="Marwa"), *songs[1:]]), corpus=name)
    ask(db, "MATCH (:Raag {corpus: $c, name: 'Marwa'})-[u:USES]->({letter: 'r'}) SET u.note = 'vadi'", c=name)
    ask(
        db,
        "MATCH (r {corpus: $c, name: 'Kafi'}), (s {corpus: $c, letter: 'M'}) CREATE (r)-[:USES {note: 'heard'}]->(s)",
        c=name,
    )
    raagbase.load(support.count_table(table, songs), corpus=name)
    assert ask(db, "MATCH ({corpus: $c})-[u:USES]->() WHERE u.note > '' RETURN u.note ORDER BY u.note", c=name) == [
        ("heard",),
        ("vadi",),
    ]


def test_the_move_from_format_1_keeps_properties_whose_names_we_now_use(db, name, table):
    raagbase.run(support.count_table(table, support.songs(12)), corpus=name)
    ask(db, "MATCH (n:Composition|Raag {corpus: $c}) SET n.tradition = 'Agra', n.jati = 'mine'", c=name)
    ask(db, "MATCH (n:Corpus {corpus: $c}) SET n.format = 1", c=name)
    raagbase.run(corpus=name, metric="cosine")
    counts = "count(n.analyst_tradition), count(n.analyst_jati), count(n.consensus_ari), max(n.format)"
    assert ask(db, f"MATCH (n {{corpus: $c}}) RETURN {counts}", c=name) == [(12, 3, 0, 2)]


def test_an_analysts_node_in_a_community_gets_no_colour(db, name, table):
    raagbase.run(support.sequence_table(table, support.songs(45)), corpus=name)
    ask(db, "MATCH (k:Community {corpus: $c, partition: true}) CREATE (:Teacher {of: $c})-[:IN_COMMUNITY]->(k)", c=name)
    raagbase.cluster(name)
    assert ask(db, "MATCH (t:Teacher {of: $c}) RETURN labels(t)", c=name) == [(["Teacher"],)] * 3
