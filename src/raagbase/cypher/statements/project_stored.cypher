// Every node first, in an order that comes from its notes, and under its own number: GDS's results
// depend on node order, and store order depends on the history of loads.
MATCH (c:Composition {corpus: $corpus})
WHERE c.ordinal IS NOT NULL
WITH c ORDER BY c.ordinal
WITH collect(c) AS nodes
CALL (nodes) {
  UNWIND range(0, size(nodes) - 1) AS at
  RETURN nodes[at].ordinal AS source, null AS target, null AS weight, {position: at} AS properties
  UNION ALL
  UNWIND nodes AS a
  WITH nodes, a, a.ordinal AS source
  MATCH (a)-[edge:SIMILAR_TO]->(b)
  WITH source, b.ordinal AS target, edge.weight AS weight, b IN nodes AS own
  WHERE own AND weight IS NOT NULL
  RETURN source, target, weight, null AS properties
}
WITH gds.graph.project($graph, source, target,
                       {sourceNodeProperties: properties, targetNodeProperties: null,
                        relationshipProperties: {weight: weight, vote: weight ^ $sharpness}},
                       {undirectedRelationshipTypes: ['*'], readConcurrency: 1}) AS graph
RETURN graph.nodeCount
