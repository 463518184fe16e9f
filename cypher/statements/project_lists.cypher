// A graph that is not stored. Nodes are numbered by position, which keeps their order.
CALL () {
  UNWIND range(0, $size - 1) AS source
  RETURN source, null AS target, null AS properties
  UNION ALL
  UNWIND range(0, size($sources) - 1) AS at
  WITH at, $weights[at] AS weight
  RETURN $sources[at] AS source, $targets[at] AS target,
         {weight: weight, vote: weight ^ $sharpness, level: $levels[at]} AS properties
}
WITH gds.graph.project($graph, source, target, {relationshipProperties: properties},
                       {undirectedRelationshipTypes: ['*'], readConcurrency: 1}) AS graph
RETURN graph.nodeCount
