// A graph that is not stored as such. Nodes are numbered by position, which keeps their order.
CALL () {
  UNWIND range(0, size($targets) - 1) AS source
  RETURN source, null AS target, null AS weight, $nodes[source] AS properties
  UNION ALL
  UNWIND range(0, size($targets) - 1) AS source
  WITH source, $targets[source] AS targets, $weights[source] AS weights
  UNWIND range(0, size(targets) - 1) AS at
  RETURN source, targets[at] AS target, weights[at] AS weight, null AS properties
}
WITH gds.graph.project($graph, source, target,
                       {sourceNodeProperties: properties, targetNodeProperties: null,
                        relationshipProperties: {weight: weight, vote: weight ^ $sharpness * $scale}},
                       {undirectedRelationshipTypes: ['*'], readConcurrency: 1}) AS graph
RETURN graph.nodeCount
