// Every node first, in an order that comes from its notes, and under its own number: GDS's results
// depend on node order, and store order depends on the history of loads.
MATCH (c:Composition {corpus: $corpus})
WHERE c.ordinal IS NOT NULL
WITH c ORDER BY c.ordinal
WITH collect(c) AS nodes
CALL (nodes) {
  UNWIND nodes AS a
  RETURN a.ordinal AS source, null AS target, null AS properties
  UNION ALL
  UNWIND nodes AS a
  WITH a, a.ordinal AS source
  MATCH (a)-[edge:SIMILAR_TO]->(b)
  WITH source, b.ordinal AS target, edge.weight AS weight, b.corpus AS corpus
  WHERE corpus = $corpus AND target IS NOT NULL AND weight IS NOT NULL
  RETURN source, target, {weight: weight, vote: weight ^ $sharpness} AS properties
}
WITH gds.graph.project($graph, source, target, {relationshipProperties: properties},
                       {undirectedRelationshipTypes: ['*'], readConcurrency: 1}) AS graph
RETURN graph.nodeCount
