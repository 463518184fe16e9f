// Parallel lists that index the nodes by position write twice as fast as a MATCH for each end.
UNWIND range(0, size($ids) - 1) AS at
MATCH (c:Composition {corpus: $corpus, id: $ids[at]})
USING INDEX SEEK c:Composition(corpus, id)
WITH c ORDER BY at
WITH collect(c) AS nodes
UNWIND range(0, size($sources) - 1) AS at
WITH nodes[$sources[at]] AS a, nodes[$targets[at]] AS b, $weights[at] AS weight
CREATE (a)-[:SIMILAR_TO {weight: weight}]->(b)
