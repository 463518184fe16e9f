"""Times RaagBase beside its peers, on a server of its own: python -m benchmarks.speed [PART...]"""

import sys
from functools import partial
from pathlib import Path

import click
import numpy as np
import psutil

import raagbase
from benchmarks import inputs
from benchmarks.commands import commands, readers
from benchmarks.install import install
from benchmarks.timing import RAAGBASE, call, first_run, forget, once, ours, own_server, show, side_by_side
from raagbase import cypher
from raagbase.model import neighbours, space
from raagbase.music.composition import in_order

PEERS = Path(__file__).parent / "peers"
NINE = [0.8, 0.825, 0.85, 0.875, 0.9, 0.92, 0.94, 0.96, 0.98]
PAPER = {"metric": "cosine", "threshold": 0.9}
LOOK_UPS = ("nearest", "identify", "draw-neighbours", "last-change", "communities", "raag-notes")


def script(*arguments, name="neo4j_script.py"):
    login = dict(line.split("=", 1) for line in raagbase.server_env().lines().splitlines())
    return once([sys.executable, PEERS / name, *arguments], login)


def agree(mine, theirs):
    """Edges must match exactly. Louvain's result depends on node order, so its modularity only nearly."""
    for own, other in zip(mine, theirs, strict=True):
        if own["edges"] != other["edges"] or abs(own["modularity_standard"] - other["modularity_standard"]) > 0.03:
            raise SystemExit(f"The results differ: {own} against {other}")


def peers(folder, repeats):
    songs = inputs.resampled_counts(1919)
    table = inputs.count_table(folder / "songs.csv", songs[:1900])
    options = ("--metric", "cosine", "--threshold", "0.9")
    rows = []

    def row(work, found, peer, target):
        ratio = found[peer].seconds / found["ours"].seconds
        rows.append([work, found["ours"], f"{found['call'].seconds:.2f} s", peer, found[peer], f"{ratio:.2f}×", target])

    def fresh_script(*arguments):
        script("clear")
        return script(*arguments)

    def fresh_call(path):
        forget("called")
        return call(lambda: raagbase.run(path, corpus="called", **PAPER))

    def first(path, times):
        found = side_by_side(
            times,
            ours=lambda: first_run(path, "bench", *options),
            script=lambda: fresh_script(path, 0.9),
            call=lambda: fresh_call(path),
        )
        result = found["ours"].json
        agree([result | result["algorithms"]["louvain"]], found["script"].json[:1])
        return found

    first(table, 3)  # warms the server
    row("`run`, the paper's 116", first(inputs.PAPER, repeats), "script", "> 1×")
    found = first(table, repeats)
    row(f"`run`, 1,900 ({found['ours'].json['edges']:,} edges)", found, "script", "≥ 1.9×")

    def grown(load):
        inputs.count_table(table, songs[:1900])
        raagbase.run(table, corpus="bench", force=True)  # the table has lost its last rows
        inputs.count_table(table, songs)
        return load()

    found = side_by_side(
        repeats,
        ours=lambda: ours("run", table, "--corpus", "bench"),
        script=lambda: script(table, 0.9),
        call=lambda: call(lambda: raagbase.run(table, corpus="bench")),
    )
    row("`run` again, unchanged", found, "script", "≥ 8×")
    found = side_by_side(
        repeats,
        ours=lambda: grown(lambda: ours("load", table, "--corpus", "bench")),
        script=lambda: script(table, 0.9),
        call=lambda: grown(lambda: call(lambda: raagbase.load(table, corpus="bench"))),
    )
    assert found["ours"].json["added"] == 19
    row("`load`, 1% new", found, "script", "≥ 5×")

    raagbase.run(inputs.count_table(table, songs[:1900]), corpus="bench", force=True)
    found = side_by_side(
        repeats,
        ours=lambda: ours("sweep", "--corpus", "bench", "--thresholds", ",".join(map(str, NINE))),
        script=lambda: fresh_script(table, *NINE),
        NetworkX=lambda: once([sys.executable, PEERS / "in_memory.py", "networkx", table, *NINE]),
        igraph=lambda: once([sys.executable, PEERS / "in_memory.py", "igraph", table, *NINE]),
        call=lambda: call(lambda: raagbase.sweep("bench", thresholds=NINE)),
    )
    for peer, target in (("script", "≥ 2.5×"), ("NetworkX", "≥ 4×"), ("igraph", "≥ 0.5×")):
        agree(found["ours"].json["rows"][::2], found[peer].json[::2])
        row("`sweep`, 1,900, nine thresholds", found, peer, target)
    script("clear")
    show("Beside the peers", rows, ["Work", "Command", "Python call", "Peer", "Its command", "Our speed", "Target"])


def default(folder, repeats):
    """The default graph at 19,000 count rows, beside a script on gds.knn."""
    songs, table = inputs.resampled_counts(19_190), folder / "default.csv"

    def peer(*arguments):
        return script(*arguments, name="gds_script.py")

    def afresh(run):
        inputs.count_table(table, songs[:19_000])
        forget("default")
        peer("clear")
        return run()

    def grown(first, again):
        afresh(first)
        inputs.count_table(table, songs)
        return again()

    def called():
        return call(lambda: raagbase.run(table, corpus="default"))

    contenders = {
        "ours": lambda: ours("run", table, "--corpus", "default"),
        "script": lambda: peer(table),
        "call": called,
    }
    for contender in 2 * [*contenders.values()]:
        grown(contender, contender)  # warms the server
    rows = []
    for work, wrap, target in (
        ("first `run`", afresh, "≥ 1×"),
        ("`run` after 1% more", lambda run: grown(run, run), "≥ 2×"),
    ):
        found = side_by_side(repeats, **{name: partial(wrap, run) for name, run in contenders.items()})
        mine, theirs = found["ours"], found["script"]
        aris = (f"{ari:.3f}" for ari in (mine.json["partition"]["ari_all"], theirs.json["louvain"]["ari"]))
        rows.append(
            [
                work,
                mine,
                f"{found['call'].seconds:.2f} s",
                theirs,
                f"{theirs.seconds / mine.seconds:.2f}×",
                target,
                *aris,
            ]
        )
    afresh(lambda: None)
    show(
        "The default graph, 19,000 rows",
        rows,
        ["Work", "Command", "Python call", "GDS script", "Our speed", "Target", "Our ARI", "Its ARI"],
    )


def startup(folder, repeats):
    first_run(inputs.sequence_table(folder / "start.csv", inputs.resampled(1900)), "start")
    commands = {
        "`--help`": (["--help"], "≤ 0.3×"),
        "`status`": (["status"], "≤ 1.5×"),
        "`query`": (["query", "nearest", "--param", "id=c1", "--corpus", "start"], "≤ 1.5×"),
        "`identify`, one phrase": (
            ["identify", "--notes", "N. R G M D N S' N D P M G R S", "--corpus", "start"],
            "≤ 3×",
        ),
    }
    contenders = {
        name: lambda arguments=arguments: once([*RAAGBASE, *arguments]) for name, (arguments, _) in commands.items()
    }
    found = side_by_side(3 * repeats, floor=lambda: once([sys.executable, "-c", "import neo4j"]), **contenders)
    floor = found["floor"].seconds
    rows = [
        [name, found[name], f"{found[name].seconds / floor:.2f}×", target] for name, (_, target) in commands.items()
    ]
    show(f"Start-up (`import neo4j`: {floor:.2f} s)", rows, ["Command", "Time", "Of the import", "Target"])


def recall(compositions):
    """The share of the exact three nearest that the search finds, for 1,000 compositions."""
    points = space.place(in_order(compositions)[0]).directions
    found = neighbours.nearest(points, 3)
    hits = []
    for at in range(0, len(points), len(points) // 1000):
        closeness = points @ points[at]
        closeness[at] = -1
        hits.append(np.mean(closeness[found[at]] >= np.partition(closeness, -3)[-3] - 1e-6))
    return float(np.mean(hits))


def scale(folder, repeats):
    rows, before = [], None
    for _ in range(3):  # warms the server
        first_run(inputs.sequence_table(folder / "scale.csv", inputs.resampled(1_900, seed=1)), "scale")
    for size in (1_900, 19_000, 190_000):
        songs = inputs.resampled(size)
        table = inputs.sequence_table(folder / "scale.csv", songs)
        run = side_by_side(repeats if size < 100_000 else 1, ours=lambda table=table: first_run(table, "scale"))["ours"]
        server = psutil.Process(raagbase.server_status().data["pid"]).memory_info().rss >> 20
        again = ours("run", table, "--corpus", "scale")
        step = f"{run.seconds / before:.1f}×" if before else ""
        before = run.seconds
        rows.append([f"{size:,}", f"{run.json['edges']:,}", run, step, again, f"{server:,} MB", f"{recall(songs):.3f}"])
    forget("scale")
    show("The default `run`", rows, ["Compositions", "Edges", "First run", "Step", "Unchanged", "Server", "Recall"])


def queries(folder, repeats):
    first_run(inputs.sequence_table(folder / "queries.csv", inputs.resampled(19_000)), "queries")
    for store in (raagbase.overlap, raagbase.raag, raagbase.variants):
        store(corpus="queries")
    rows = []
    with raagbase.connect() as database:
        for name, query in cypher.queries().items():
            given = query.examples | {"corpus": "queries", "id": "c62", "raag": "Bhairavi", "other_raag": "Yaman"}

            def ask(query=query, given=given):
                database.driver.execute_query(query.text, given, database_="neo4j")

            ask()
            rows.append([f"`{name}`", f"{1000 * call(ask, 5).seconds:.0f} ms", "100 ms" if name in LOOK_UPS else "1 s"])
    show("The query library, on 19,000 compositions", rows, ["Query", "Time", "Target"])


PARTS = {part.__name__: part for part in (default, peers, startup, queries, readers, commands, scale, install)}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--repeats", default=3, show_default=True)
def main(parts, repeats):
    """Time RaagBase beside its peers. With no PARTS, all of them."""
    with own_server() as folder:
        for name in parts or PARTS:
            PARTS[name](folder, repeats)


if __name__ == "__main__":
    main()
