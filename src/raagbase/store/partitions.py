"""Writes findings: the communities, what is said of them and of their members, and the scores."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from itertools import compress
from typing import Any

from raagbase import progress
from raagbase.edition import edition
from raagbase.model.findings import CONSENSUS, Findings, Grouping, Misplaced
from raagbase.model.partition import NONE
from raagbase.music.composition import natural
from raagbase.store import answers, corpora, memberships, migration, schema
from raagbase.store.connection import Database, Transaction
from raagbase.store.findings import StoredCommunity, communities
from raagbase.store.journal import LISTED, Run
from raagbase.store.memberships import Lineage

Properties = dict[str, Any]
_NOT_MISPLACED: Properties = dict.fromkeys(["misplaced", "explanation", *(f.name for f in fields(Misplaced))])


@dataclass(frozen=True)
class Explanations:
    """Sentences by id, stored beside the facts for those who read the graph in Cypher."""

    bridges: Mapping[str, str]
    misplaced: Mapping[str, str]


def retire(tx: Transaction, corpus: str, shelve: bool) -> None:
    """For a load that changes the graph. `shelve` is for one that no clustering follows."""
    end_shares(tx, corpus)
    answers.retire(tx, corpus)
    tx.run("retire_communities", corpus=corpus)
    if shelve:
        tx.run("shelve_memberships", corpus=corpus, colours=list(schema.COLOURS))


def annotated(database: Database, corpus: str) -> int:
    """How many communities analysts have added to."""
    return int(database.run("annotated_communities", corpus=corpus, owned=schema.COMMUNITY_PROPERTIES)[0][0])


def end_shares(tx: Transaction, corpus: str) -> None:
    corpora.end_relationships(tx, corpus, tx.run("shares", corpus=corpus)[0][0])


def write(run: Run, findings: Findings, explanations: Explanations) -> Findings:
    """Returns the findings with the keys that their communities have inherited."""
    note_scores(run, findings)
    run.facts["gds"] = run.database.gds_version
    with progress.step("Writing the communities"):
        return run.retrying(lambda tx: _write(tx, run, findings, explanations))


def _write(tx: Transaction, run: Run, findings: Findings, explanations: Explanations) -> Findings:
    corpus = run.corpus
    migration.bring_up_to_date(tx, run)
    tx.run("retire_communities", corpus=corpus)
    tx.run("unshelve_memberships", corpus=corpus)
    stored = communities(tx, corpus, with_links=True)
    before = [own for own in stored if "ended" not in own.properties and (own.ids or "key" in own.properties)]
    found = {name: own.partition for name, own in findings.groupings.items()}
    lineages = memberships.write(tx, corpus, findings.positions, found, before)
    chosen = lineages[findings.algorithm]
    if before:
        run.facts |= _news(before, chosen, findings)
    if not chosen.same:
        end_shares(tx, corpus)

    keyed = {name: _keyed(own, lineages[name]) for name, own in findings.groupings.items()}
    rows = [
        {
            "element": element,
            "properties": vars(community)
            | {"corpus": corpus, "algorithm": name, "partition": name == findings.algorithm},
        }
        for name, own in keyed.items()
        for element, community in zip(lineages[name].elements, own.communities, strict=True)
    ]
    tx.run("write_communities", rows=rows)
    _write_misplaced(tx, findings, explanations, chosen, before)
    _write_bridges(tx, findings, explanations, chosen, before)
    isolated = [entry.id for entry in compress(findings.entries, findings.grouping.partition.membership == NONE)]
    tx.run("colour", corpus=corpus, colours=list(schema.COLOURS), isolated=isolated)
    tx.run("write_clustering", corpus=corpus, properties=_summary(findings, len(rows)))
    continued = {row["element"] for row in rows}
    ended = [{"element": own.element, "ids": own.ids[:LISTED]} for own in before if own.element not in continued]
    tx.run("end_communities", rows=ended, owned=schema.COMMUNITY_PROPERTIES)
    return replace(findings, groupings=keyed)


def _keyed(grouping: Grouping, lineage: Lineage) -> Grouping:
    """A community that goes on keeps its key, and a new one takes a key that none has had."""
    taken, result = {former.properties.get("key") for former in lineage.formers}, []
    for community in grouping.communities:
        key = community.key
        while key in taken:
            key = f"{int(key, 16) + 1:08x}"
        if community.number in lineage.heirs:
            key = lineage.formers[lineage.heirs[community.number]].properties.get("key", key)
        taken.add(key)
        result.append(community if key == community.key else replace(community, key=key))
    return replace(grouping, communities=result)


def _news(before: Sequence[StoredCommunity], chosen: Lineage, findings: Findings) -> Properties:
    moved = sorted((findings.entries[at].id for at in chosen.moved.tolist()), key=natural)
    bridged = {bridge["id"] for former in before for bridge in former.bridges}
    fresh = [bridge.id for bridge in findings.bridges if bridge.id not in bridged]
    return {"moved": len(moved), "moved_ids": moved[:LISTED], "new_bridges": fresh[:LISTED]}


def _write_misplaced(
    tx: Transaction, findings: Findings, explanations: Explanations, chosen: Lineage, before: Sequence[StoredCommunity]
) -> None:
    changes = {(former.element, row["id"]): _NOT_MISPLACED for former in before for row in former.misplaced}
    for row in findings.misplaced:
        said = {"id": None, "misplaced": True, "explanation": explanations.misplaced[row.id]}
        changes[chosen.elements[row.community], row.id] = vars(row) | said
    rows = [{"element": element, "id": id, "properties": own} for (element, id), own in changes.items()]
    tx.run("write_misplaced", corpus=findings.corpus, rows=rows)


def _write_bridges(
    tx: Transaction, findings: Findings, explanations: Explanations, chosen: Lineage, before: Sequence[StoredCommunity]
) -> None:
    rows = [
        {
            "id": b.id,
            "element": chosen.elements[b.towards],
            "properties": vars(b) | {"id": None, "explanation": explanations.bridges[b.id]},
        }
        for b in findings.bridges
    ]
    staying = {(row["element"], row["id"]) for row in rows}
    ending = [row["link"] for own in before for row in own.bridges if (own.element, row["id"]) not in staying]
    corpora.end_relationships(tx, findings.corpus, ending)
    tx.run("write_bridges", corpus=findings.corpus, rows=rows)


def _summary(findings: Findings, communities: int) -> Properties:
    """What belongs to no one community: the (:Clustering) node."""
    scores = {
        f"{name}_{key}": value for name, own in findings.groupings.items() for key, value in vars(own.scores).items()
    }
    absent = dict.fromkeys(f"{CONSENSUS}_{key}" for key in vars(findings.grouping.scores))
    return (absent | scores) | {
        "edition": edition(),
        "resolution": findings.resolution,
        "algorithms": list(findings.groupings),
        "communities": communities,
        "bridges": len(findings.bridges),
        "unlabelled": list(findings.likely_raags),
        "likely_raags": list(findings.likely_raags.values()),
        "shifted": findings.shifted,
        "inferred_raags": findings.inferred_raags,
    }


def note_scores(run: Run, findings: Findings) -> None:
    scores = findings.grouping.scores
    run.facts |= {
        "compositions": len(findings.entries),
        "edges": findings.edges,
        "communities": scores.communities,
        "nmi": scores.nmi,
        "ari": scores.ari,
        "modularity": scores.modularity,
        "bridges": len(findings.bridges),
        "scores": json.dumps({name: vars(own.scores) for name, own in findings.groupings.items()}),
        "resolution": findings.resolution,
    }


def write_shares(run: Run, algorithm: str, shares: Mapping[int, Mapping[str, float]]) -> None:
    """`shares` has each composition's share by community and id."""
    rows = [{"number": number, "ids": list(own), "shares": list(own.values())} for number, own in shares.items()]

    def work(tx: Transaction) -> None:
        end_shares(tx, run.corpus)
        tx.run("write_shares", corpus=run.corpus, algorithm=algorithm, rows=rows)

    with progress.step("Writing the shares"):
        run.retrying(work)
