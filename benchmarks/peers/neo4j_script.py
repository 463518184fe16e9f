"""The script that a user would write from the Neo4j and GDS manuals: FILE THRESHOLD... , or `clear`."""

import json
import os
import sys

import numpy as np
from common import edges, read, score
from graphdatascience import GraphDataScience
from neo4j import GraphDatabase

BATCH = 10_000
auth = (os.environ["NEO4J_USERNAME"], os.environ["NEO4J_PASSWORD"])
with GraphDatabase.driver(os.environ["NEO4J_URI"], auth=auth, notifications_min_severity="OFF") as driver:
    gds = GraphDataScience(driver, database="neo4j", arrow=False, show_progress=False)
    session = driver.session(database="neo4j")
    session.run("CREATE CONSTRAINT peer IF NOT EXISTS FOR (c:Peer) REQUIRE c.id IS UNIQUE").consume()
    session.run("MATCH (:Peer)-[e:LIKE]->() CALL (e) { DELETE e } IN TRANSACTIONS OF 10000 ROWS").consume()
    session.run("MATCH (c:Peer) DELETE c").consume()
    if sys.argv[1] == "clear":
        sys.exit()

    counts, raags = read(sys.argv[1])
    thresholds = sorted(map(float, sys.argv[2:]))
    source, target, weight = edges(counts, thresholds[0])
    nodes = [
        {"id": id, "raag": raag, "counts": row}
        for id, (raag, row) in enumerate(zip(raags, counts.tolist(), strict=True))
    ]
    session.run("UNWIND $rows AS row CREATE (c:Peer) SET c = row", rows=nodes).consume()
    rows = [{"a": a, "b": b, "w": w} for a, b, w in zip(source.tolist(), target.tolist(), weight.tolist(), strict=True)]
    for start in range(0, len(rows), BATCH):
        session.run(
            "UNWIND $rows AS row MATCH (a:Peer {id: row.a}), (b:Peer {id: row.b}) "
            "CREATE (a)-[:LIKE {weight: row.w}]->(b)",
            rows=rows[start : start + BATCH],
        ).consume()

    gds.run_cypher("CALL gds.graph.project('peer', 'Peer', {LIKE: {orientation: 'UNDIRECTED', properties: 'weight'}})")
    results = []
    for threshold in thresholds:
        graph = "peer" if threshold == thresholds[0] else "peer-filtered"
        if graph != "peer":
            gds.run_cypher(f"CALL gds.graph.filter('{graph}', 'peer', '*', 'r.weight > {threshold}')")
        kept = weight > threshold
        for algorithm in ("louvain", "labelPropagation"):
            settings = "relationshipWeightProperty: 'weight', concurrency: 1"
            if len(thresholds) == 1:
                gds.run_cypher(f"CALL gds.{algorithm}.write('{graph}', {{{settings}, writeProperty: '{algorithm}'}})")
                found = gds.run_cypher(f"MATCH (c:Peer) RETURN c.id AS id, c.{algorithm} AS community")
            else:
                found = gds.run_cypher(
                    f"CALL gds.{algorithm}.stream('{graph}', {{{settings}}}) YIELD nodeId, communityId "
                    "RETURN gds.util.asNode(nodeId).id AS id, communityId AS community"
                )
            membership = np.asarray(found.sort_values("id")["community"])
            results.append(score(raags, membership, source[kept], target[kept], weight[kept]))
        if graph != "peer":
            gds.run_cypher(f"CALL gds.graph.drop('{graph}') YIELD graphName RETURN graphName")
    gds.run_cypher("CALL gds.graph.drop('peer') YIELD graphName RETURN graphName")
    session.close()
print(json.dumps(results))
