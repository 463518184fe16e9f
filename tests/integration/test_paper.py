"""The paper's results, through real Neo4j and GDS."""

import random

import networkx
import pytest
from sklearn.metrics import adjusted_rand_score

import raagbase
from tests import support
from tests.support import ask

REFERENCE = [  # metric, threshold, nodes, edges, NMI, ARI, modularity
    ("cosine", 0.75, 116, 4186, 0.927, 0.950, 0.492),
    ("cosine", 0.8, 116, 3050, 0.963, 0.974, 0.655),
    ("cosine", 0.85, 116, 2200, 0.963, 0.974, 0.854),
    ("cosine", 0.9, 115, 1819, 0.963, 0.974, 0.916),
    ("cosine", 0.92, 115, 1600, 0.963, 0.974, 0.925),
    ("cosine", 0.95, 113, 1060, 0.963, 0.973, 0.929),
    ("euclidean", 0.2, 115, 2017, 0.963, 0.974, 0.888),
    ("euclidean", 0.15, 113, 1468, 0.963, 0.973, 0.925),
    ("euclidean", 0.1, 108, 602, 0.961, 0.971, 0.930),
]
SCORES = ("communities", "nmi", "ari", "modularity")


@pytest.fixture(scope="module")
def sweep(paper):
    return raagbase.sweep("paper", leiden=True).data


def test_the_main_job(paper, db):
    data = paper.data
    assert (data["compositions"], data["edges"], data["isolated_ids"]) == (116, 1819, ["0"])
    for found in data["algorithms"].values():
        assert [round(found[name], 3) for name in SCORES] == [3, 0.963, 0.974, 0.916]
        assert found["membership"]["0"] is None
    assert [(b["id"], b["cross_edges"]) for b in data["bridges"]] == [("62", 14), ("68", 8), ("80", 4), ("109", 4)]
    assert [row["id"] for row in data["misplaced"]] == ["70"]
    assert "Bhairav 41, Poorvi 1" in str(paper)
    assert not support.projections(db)


def test_the_scores_describe_the_stored_graph(paper, db):
    graph = networkx.Graph()
    graph.add_weighted_edges_from(
        ask(db, "MATCH (a {corpus: 'paper'})-[e:SIMILAR_TO]->(b) RETURN a.id, b.id, e.weight")
    )
    members = ask(
        db,
        "MATCH (c {corpus: 'paper'})-[:IN_COMMUNITY]->(k {algorithm: 'lpa'}) RETURN c.id, c.raag, k.number",
    )
    ids, raags, numbers = zip(*members, strict=True)
    groups = [{id for id, _, n in members if n == number} for number in set(numbers)]
    found = paper.data["algorithms"]["lpa"]
    assert graph.number_of_edges() == 1819
    assert found["modularity"] == pytest.approx(networkx.community.modularity(graph, groups, resolution=0.2))
    assert found["ari"] == pytest.approx(adjusted_rand_score(raags, numbers))
    assert [found["membership"][id] for id in ids] == list(numbers)


@pytest.mark.parametrize(("metric", "threshold", "nodes", "edges", "nmi", "ari", "modularity"), REFERENCE)
def test_the_sweep_gives_the_reference_table(sweep, metric, threshold, nodes, edges, nmi, ari, modularity):
    rows = {row["algorithm"]: row for row in sweep["rows"] if (row["metric"], row["threshold"]) == (metric, threshold)}
    found = [round(rows["louvain"][name], 3) for name in ("nodes", "edges", *SCORES)]
    assert found == [nodes, edges, 3, nmi, ari, modularity]
    assert min(rows["lpa"]["nmi"], rows["lpa"]["ari"]) > 0.9


def test_the_sweep_names_the_best_and_the_stable(sweep):
    cosine = sweep["verdicts"][0]
    assert (cosine["best"], cosine["stable"], cosine["high_scores"]["louvain"]) == (0.92, [0.75, 0.95], [0.75, 0.95])


@pytest.mark.parametrize(("metric", "threshold"), [("cosine", 0.7), ("cosine", 0.98), ("euclidean", 0.05)])
def test_a_sweep_row_is_what_run_gives_even_with_the_rows_shuffled(sweep, name, tmp_path, metric, threshold):
    header, *rows = support.PAPER.read_text().splitlines()
    random.Random(0).shuffle(rows)
    (tmp_path / "a.csv").write_text("\n".join([header, *rows]))
    found = raagbase.run(tmp_path / "a.csv", corpus=name, metric=metric, threshold=threshold).data["algorithms"]
    swept = [row for row in sweep["rows"] if (row["metric"], row["threshold"]) == (metric, threshold)]
    assert len(swept) == 3
    for row in swept:
        assert [found[row["algorithm"]][key] for key in SCORES] == pytest.approx([row[key] for key in SCORES])


def test_bridges_are_explained(paper):
    found = raagbase.bridges("paper")
    assert found.bridges[["id", "foreign_notes", "missing_notes", "cause"]].to_numpy().tolist() == [
        ["62", [], ["shuddha Ma"], "both"],
        ["68", ["shuddha Dha"], [], "proportions"],
        ["80", [], [], "proportions"],
        ["109", ["shuddha Ma"], ["tivra Ma"], "impurity"],
    ]
    for phrase in ("joins Poorvi to Todi by 14 of its 33", "that is not the cause", "pure Todi", "little komal Ga"):
        assert phrase in " ".join(str(found).split())
    assert "the notes of Bhairav" in found.misplaced["explanation"][0]


def test_compare(paper):
    rows = raagbase.compare(corpus="paper").rows.round(3)
    assert rows["cosine"].tolist() == [0.936, 0.748, 0.687, 0.931, 0.767, 0.921]
    assert rows["distance"].tolist() == [0.134, 0.276, 0.313, 0.135, 0.268, 0.150]
    apart, twins = (raagbase.compare(*ids, corpus="paper").data for ids in ((1, 100), ("27", "28")))
    assert (apart["joined"], twins["joined"], twins["cosine"], twins["notes"]) == (False, True, 1, [])
    assert 0.5 < apart["cosine"] < 0.9
    assert apart["notes"][0]["note"] == "shuddha Ma"


@pytest.mark.parametrize(("added", "cross_edges"), [(None, 9), (15, 3), (20, 2)])
def test_purify_gives_the_reference_figures_and_stores_nothing(paper, db, added, cross_edges):
    before = support.graph_of(db, "paper")
    counts = {"62": {"shuddha Ma": added}} if added else None
    data = raagbase.purify(62, 68, 109, corpus="paper", threshold=0.92, counts=counts).data
    assert (data["before"]["cross_edges"], data["after"]["cross_edges"]) == (11, cross_edges)
    assert [(e["id"], e["after"]) for e in data["edits"]] == [("62", added or 5), ("68", 0), ("109", 0), ("109", 7)]
    assert support.graph_of(db, "paper") == before


def test_the_least_that_detaches_does_and_one_less_does_not(paper):
    def after(*option):
        return support.cli_json("purify", 62, "--corpus", "paper", "--threshold", 0.92, *option)["detachments"][0]

    least = after()["least_to_detach"]["shuddha Ma"]
    assert [after("--set", f"62:m={n}")["cross_edges_after"] > 0 for n in (least - 1, least)] == [True, False]


def test_purifying_everything_edits_the_impure_half(paper):
    edits = raagbase.purify(corpus="paper", all_impure=True).edits
    assert {"62", "68", "70", "108", "109"} <= set(edits["id"]) and "80" not in set(edits["id"])


def test_purify_refuses_a_metric_that_has_no_threshold_and_caps_its_edges(paper, db, name, tmp_path, monkeypatch):
    with pytest.raises(raagbase.InputError, match="cosine or euclidean"):
        raagbase.purify(corpus="paper", metric="auto")
    raagbase.load(support.count_table(tmp_path / "a.csv", support.songs(200)), corpus=name)
    monkeypatch.setattr("raagbase.analysis.purify.COMFORTABLE_EDGES", 1000)
    assert 900 < raagbase.purify(corpus=name).data["before"]["edges"] <= 1000
