"""From files to a plan, night after night, with no server."""

from contextlib import suppress
from dataclasses import replace

import pytest

from benchmarks import inputs
from raagbase.errors import InputError
from raagbase.loader import plan, readers
from raagbase.loader.gather import gather
from raagbase.loader.reading import Memo
from raagbase.loader.request import Request
from raagbase.model.graph import GraphSettings, link
from raagbase.store.corpora import Corpus
from tests import support


class Nights:
    """Stands where the store would: it keeps the last plan that was accepted."""

    def __init__(self, path, **options):
        self.path, self.options, self.stored, self.graph = path, options, None, link([], GraphSettings())

    def load(self, force=False):
        request = Request([self.path], self.options, self.stored, memo=Memo(str(self.path)))
        new = link(request.read(self.graph.compositions), request.settings)
        planned = plan.between(self.graph, new, request, lambda _: {})
        if force or not planned.needs_force:
            self.graph, remembered = new, planned.inputs.dumps()
            self.stored = Corpus(
                "c", "r", len(new), len(new.edges), new.settings, "", 0.2, [], remembered, None, None, 2, 0
            )
        return planned


def test_the_plan_turns_the_old_edges_into_the_new(tmp_path):
    songs = support.songs(40)
    nights = Nights(support.sequence_table(tmp_path / "a.csv", songs[:36]))
    nights.load()
    support.sequence_table(nights.path, [replace(songs[39], id="s2"), *songs[3:39]])
    planned = nights.load()
    assert (len(planned.added), [c.id for c in planned.changed], len(planned.removed)) == (3, ["s2"], 2)

    def named(graph, edges):
        return {frozenset(ends): abs(weight) for *ends, weight in edges.named([c.id for c in graph.compositions])}

    written = (
        named(planned.old, planned.old.edges)
        | named(planned.old, planned.edges_to_change)
        | named(planned.new, planned.edges_to_create)
    )
    assert {ends: weight for ends, weight in written.items() if weight} == named(planned.new, planned.new.edges)
    assert not nights.load().alters_graph


@pytest.mark.parametrize("write", [support.count_table, support.rows_table, support.sequence_table])
def test_no_beginning_of_a_table_loses_anything_without_force(tmp_path, write):
    nights = Nights(write(tmp_path / "a.csv", support.songs(30)), metric="cosine")
    whole, before = nights.path.read_bytes(), nights.load().new.compositions
    ends = [at + 1 for at, byte in enumerate(whole) if byte == 10][-4:-1]
    for size in [*ends, *range(len(whole) - 60, len(whole), 4)]:
        nights.path.write_bytes(whole[:size])
        with suppress(InputError):
            nights.load()
        assert nights.graph.compositions == before, size


def test_small_removals_add_up_until_they_are_forced(tmp_path):
    songs = support.songs(100)
    nights = Nights(tmp_path / "a.csv", metric="cosine")
    outcomes = []
    for first, force in ((0, False), (15, False), (28, False), (28, True), (35, False)):
        support.count_table(nights.path, songs[first:])
        outcomes.append(bool(nights.load(force).needs_force))
    assert outcomes == [False, False, True, True, False]


def test_metadata_cut_at_a_rows_end_needs_force(tmp_path):
    nights = Nights(inputs.gitabitan_folder(tmp_path / "songs", support.songs(20)))
    nights.load()
    metadata = nights.path / "metadata.csv"
    metadata.write_text("".join(metadata.read_text().splitlines(keepends=True)[:-1]))
    assert "metadata.csv stops short" in nights.load().needs_force[0]


def test_a_linked_folder_whose_target_has_gone_stops_the_load(tmp_path):
    songs = support.songs(30)
    nights = Nights(inputs.text_folder(tmp_path / "songs", songs[:27]))
    (nights.path / "share").symlink_to(inputs.text_folder(tmp_path / "mounted", songs[27:]))
    assert len(nights.load().new) == 30
    (tmp_path / "mounted").rename(tmp_path / "away")
    with pytest.raises(InputError, match="leads nowhere"):
        nights.load()
    (tmp_path / "mounted").mkdir()
    assert "empty or out of reach" in nights.load().needs_force[0]


def test_only_a_changed_file_is_parsed_again(tmp_path, monkeypatch):
    nights = Nights(inputs.text_folder(tmp_path / "songs", support.songs(9)))
    nights.load()
    parsed, read = [], readers.read
    monkeypatch.setattr(readers, "read", lambda file, hints: parsed.append(file.path.name) or read(file, hints))
    (nights.path / "s4.txt").write_text((nights.path / "s4.txt").read_text() + "S R S\n")
    assert ([c.id for c in nights.load().changed], parsed) == (["s4"], ["s4.txt"])


def test_line_breaks_do_not_change_the_graph(tmp_path):
    songs = support.songs(30)
    graphs = [
        Nights(write(tmp_path / name, songs)).load().new
        for name, write in (("a.csv", support.sequence_table), ("b", inputs.text_folder))
    ]
    assert graphs[0].ordinals == graphs[1].ordinals and graphs[0].edges.keys.tolist() == graphs[1].edges.keys.tolist()


def test_reading_in_parallel_gives_the_same_and_names_a_bad_file(tmp_path, monkeypatch):
    folder = inputs.text_folder(tmp_path / "songs", support.songs(5))
    (folder / "bad.txt").write_text("S R Gx m")
    alone = gather([folder], {})
    monkeypatch.setattr("raagbase.loader.parallel.TRIAL_SECONDS", 0)
    monkeypatch.setattr("raagbase.loader.parallel.WORTH_SECONDS", 0)
    shared = gather([folder], {})
    assert (shared.compositions, shared.bad) == (alone.compositions, alone.bad) and len(alone.bad) == 1


def test_moving_sa_in_a_table_without_ids_loses_no_row(tmp_path):
    nights = Nights(support.rows_table(tmp_path / "a.csv", support.songs(20)))
    nights.load()
    nights.options = {"sa": "R"}
    planned = nights.load()
    assert (planned.needs_force, len(planned.changed)) == ([], 20)


def test_a_part_loaded_alone_keeps_the_raag_of_its_folder(tmp_path):
    sheet = inputs.text_folder(tmp_path / "bhairav" / "teacher", [replace(support.songs(1)[0], label="")]) / "s0.txt"
    nights = Nights(tmp_path, raag_from="folder")
    nights.load()
    nights.path, nights.options = sheet, {}
    assert [c.raag for c in nights.load().new.compositions] == ["Bhairav"]
