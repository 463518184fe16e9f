// A SIMILAR_TO without a weight, or to another corpus, is an analyst's.
MATCH (a:Composition {corpus: $corpus})
WHERE a.ordinal IS NOT NULL
WITH collect(a) AS nodes
UNWIND range(0, size(nodes) - 1, $batch) AS start
WITH nodes, nodes[start..start + $batch] AS some
CALL (nodes, some) {
  UNWIND some AS a
  WITH nodes, a, a.ordinal AS source
  MATCH (a)-[edge:SIMILAR_TO]->(b)
  WITH source, b.ordinal AS target, edge.weight AS weight, b IN nodes AS own
  WHERE own AND weight IS NOT NULL
  RETURN collect(source) AS sources, collect(target) AS targets, collect(weight) AS weights
}
RETURN [[sources, targets, weights]]
