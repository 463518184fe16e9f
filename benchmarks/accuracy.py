"""Scores the default graph, `identify` and `overlap` beside the baselines: python -m benchmarks.accuracy"""

from dataclasses import replace
from itertools import product
from statistics import mean, median

import numpy as np
from sklearn.metrics import adjusted_rand_score, roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

import raagbase
from benchmarks import clustering, inputs
from benchmarks.clustering import counts_only, subsets, trial
from benchmarks.timing import own_server, show
from raagbase.analysis import evaluation, identify, overlap, scores
from raagbase.loader.catalogue import read_catalogue
from raagbase.model import features, purity
from raagbase.model.constants import BY_COUNTS, BY_MELODY, NoteRuns
from raagbase.music.composition import count_matrix, in_order

REAL = ("Carnatic counts", "Makam scores", "Gitabitan", "Gitabitan `main`", "The paper's CSV", "Sangeet XML")


def corpora():
    """By name: the source that it comes from, and its draws."""
    main, makam, sangeet = inputs.gitabitan("main"), inputs.read(inputs.MAKAM), inputs.read(inputs.SANGEET)
    return {
        "Carnatic counts": ("Carnatic", [inputs.read(inputs.CARNATIC)]),
        "Makam scores": ("makam", [makam]),
        "Gitabitan": ("Tagore", [inputs.read(inputs.GITABITAN)]),
        "Gitabitan `main`": ("Tagore", [main]),
        "The paper's CSV": ("Bhatkhande", [inputs.read(inputs.PAPER)]),
        "Sangeet XML": ("Bhatkhande", [sangeet]),
        "`main`, 5 raags × 5 songs": ("Tagore", subsets(main, 5, 5)),
        "`main`, 10 raags × 5 songs": ("Tagore", subsets(main, 10, 5)),
        "`main`, 3 whole raags": ("Tagore", subsets(main, 3)),
        "`main`, counts only": ("Tagore", [counts_only(main)]),
        "Makam, counts only": ("makam", [counts_only(makam)]),
        "Sangeet, counts only": ("Bhatkhande", [counts_only(sangeet)]),
        "Synthetic, 1,900 in 50 raags": ("synthetic", [clustering.fifty_raags()]),
    }


def alternatives(rule):
    """A grid around the shipped constants. The features and the form of the rule are the same throughout."""
    steps = product((-0.2, -0.1, 0, 0.1, 0.2), (0.8, 1, 1.25), (0.21, 0.42))
    return [replace(rule, closeness=rule.closeness + c, no_gap=rule.no_gap * g, agreement=a) for c, g, a in steps]


def held_out(trials, sources):
    """Each corpus's ARI under the constants that do best on the other sources of its kind, melodies or counts."""
    melodic = {name: own[0].graph.space.melodic for name, own in trials.items()}
    grids = {
        name: np.array(
            [
                mean(t.score(rule).ari_all for t in own)
                for rule in alternatives(BY_MELODY if melodic[name] else BY_COUNTS)
            ]
        )
        for name, own in trials.items()
    }

    def best_without(name):
        others = {}
        for other, grid in grids.items():
            if sources[other] != sources[name] and melodic[other] == melodic[name]:
                others.setdefault(sources[other], []).append(grid)
        return np.mean([np.mean(own, axis=0) for own in others.values()], axis=0).argmax()

    return {name: grid[best_without(name)] for name, grid in grids.items()}


def communities(database, sets, trials):
    unseen, rows = held_out(trials, {name: source for name, (source, _) in sets.items()}), []
    for name, (_, draws) in sets.items():
        found = [own.score() for own in trials[name]]
        paper = mean(trial(database, songs, clustering.PAPER).score().ari_all for songs in draws)
        figures = (mean(s.ari_all for s in found), unseen[name], mean(s.nmi_all for s in found), paper)
        rows.append([name, *(f"{figure:.3f}" for figure in figures), f"{mean(s.communities for s in found):.0f}"])
    show("The default partition", rows, ["Corpus", "ARI", "ARI, held out", "NMI", "The paper's ARI", "Communities"])


def levels(trials):
    rows, raags = [], read_catalogue().raags
    for name in REAL:
        (found,) = trials[name]
        songs, partition = found.graph.compositions, found.default[0]
        labels = scores.raag_numbers(songs)
        surer = partition.confidence >= np.median(partition.confidence[labels >= 0])
        halves = (
            adjusted_rand_score(labels[half], partition.membership[half])
            for half in ((labels >= 0) & surer, (labels >= 0) & ~surer)
        )
        thaats = np.array([raags[c.raag].thaat if c.raag in raags else "" for c in songs])
        known = thaats != ""
        by_thaat = f"{adjusted_rand_score(thaats[known], found.families[known]):.2f}" if known.mean() > 0.5 else "-"
        rows.append(
            [
                name,
                *(f"{ari:.2f}" for ari in halves),
                f"{len(found.bridges) / len(songs):.1%}",
                found.families.max() + 1,
                by_thaat,
            ]
        )
    show(
        "Confidence, bridges and families",
        rows,
        ["Corpus", "ARI, surer half", "The rest", "Bridges", "Families", "ARI with thaats"],
    )


def steadiness(database, whole):
    songs, rows = whole.graph.compositions, []
    for name, change in (
        ("One note of one song", clustering.with_one_note_changed),
        ("1% more songs", clustering.one_in_a_hundred_fewer),
    ):
        before = [trial(database, change(songs, seed)) for seed in range(10)]
        figures = (
            [own.moved_in(whole) / len(songs) for own in before],
            [len(own.bridges & whole.bridges) / len(own.bridges) for own in before],
            [len(own.edges.items() - whole.edges.items()) / len(own.edges) for own in before],
        )
        rows.append([name, *(f"{median(own):.1%} ({min(own):.1%} to {max(own):.1%})" for own in figures)])
    show(
        "Steadiness on Gitabitan: median and range of ten",
        rows,
        ["Change", "Songs moved", "Bridges kept", "Edges rewritten"],
    )


def identification(sets):
    main, rare, compound = map(inputs.gitabitan, ("main", "rare", "compound"))

    def figures(songs, unknown=()):
        runs = [evaluation.evaluate("", in_order(songs)[0], unknown, seed) for seed in range(5)]
        return lambda key: mean(getattr(run, key) for run in runs)

    typed = [replace(c, melody=c.melody.evened()) for c in main]
    rows = []
    for name, songs in [*((name, sets[name][1][0]) for name in REAL), ("`main`, without lengths", typed)]:
        own = figures(songs)
        rows.append([name, f"{own('first'):.1%}", f"{own('first_three'):.1%}", f"{own('calibration_error'):.3f}"])
    show("`identify`", rows, ["Corpus", "First", "First three", "Probabilities off by"])

    def baseline(model, vectors):
        folds = (StratifiedKFold(5, shuffle=True, random_state=seed) for seed in range(5))
        return f"{mean(cross_val_score(model, vectors, [c.raag for c in main], cv=f).mean() for f in folds):.1%}"

    ours, runs = (
        figures(main + compound, rare),
        features.vectors(main, tuple(NoteRuns(n, 1, held=0) for n in (1, 2, 3))),
    )
    rows = [
        [
            "First guess by the nearest counts, as in the paper",
            baseline(KNeighborsClassifier(1, metric="cosine"), count_matrix(main)),
        ],
        ["First guess by an SVM on runs of 1 to 3 notes", baseline(SVC(C=10), runs)],
        ["`rare` told from `main`: AUC", f"{ours('rare_auc'):.3f}"],
        ["Called unknown: `rare`, `main`", f"{ours('rare_called_unknown'):.0%}, {ours('called_unknown'):.0%}"],
        ["`compound`: both raags in the first three", f"{ours('compound_both_in_three'):.0%}"],
    ]
    show("On `main`", rows, ["Measure", "Result"])


def from_catalogue(sets):
    rows, catalogue = [], read_catalogue()
    more = {"Gitabitan `rare`": inputs.gitabitan("rare"), "Geethams": inputs.read(inputs.DATA / "carnatic-typed")}
    for name, songs in ({name: sets[name][1][0] for name in REAL if name != "Makam scores"} | more).items():
        known = [c for c in songs if c.raag in catalogue.raags]
        ranked = [result.candidates for result in identify.identify(known, None, catalogue)]
        right = [[own.raag == c.raag for own in guesses] for c, guesses in zip(known, ranked, strict=True)]
        figures = (*(mean(any(own[:n]) for own in right) for n in (1, 3)), mean(own[0].probability for own in ranked))
        rows.append([name, *(f"{figure:.0%}" for figure in figures)])
    show("`identify` from the catalogue", rows, ["Corpus", "First", "First three", "Probability claimed"])


def shifts(sets):
    """Each labelled composition is written from another Sa, at random."""
    rows, random, catalogue = [], np.random.default_rng(0), read_catalogue()
    for name in ("Sangeet XML", "Gitabitan", "Carnatic counts"):
        songs = [c for c in sets[name][1][0] if c.raag in catalogue.raags]
        by = random.integers(1, 12, len(songs)).tolist()
        found = purity.shifted_sa([c.with_sa_at(swara) for c, swara in zip(songs, by, strict=True)], catalogue.raags)
        right = sum(swara == 12 - by[at] for at, swara in found.items())
        shares = (f"{number / len(songs):.0%}" for number in (right, len(found) - right))
        rows.append([name, *shares, f"{len(purity.shifted_sa(songs, catalogue.raags))} of {len(songs)}"])
    show("Shifted Sa", rows, ["Corpus", "Right shift", "Wrong shift", "Reported as written"])


def overlaps(database):
    found = trial(database, inputs.gitabitan("main") + inputs.gitabitan("compound"))
    mixing = 1 - overlap.shares(found.graph, found.default[0].membership).amounts.max(axis=1)
    auc = roc_auc_score(np.array([len(c.raags) > 1 for c in found.graph.compositions]), mixing)
    show("`overlap`", [["Mixing tells `compound` from `main`: AUC", f"{auc:.3f}"]], ["Measure", "Result"])


def report():
    sets = corpora()
    with own_server(), raagbase.connect() as database:
        trials = {name: [trial(database, songs) for songs in draws] for name, (_, draws) in sets.items()}
        communities(database, sets, trials)
        levels(trials)
        steadiness(database, trials["Gitabitan"][0])
        overlaps(database)
    identification(sets)
    from_catalogue(sets)
    shifts(sets)


if __name__ == "__main__":
    report()
