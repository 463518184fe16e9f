// row.changes maps a target's ordinal to the new weight, or to -1 for an edge that goes.
UNWIND $rows AS row
MATCH (a:Composition {corpus: $corpus, id: row.id})-[edge:SIMILAR_TO]->(b)
USING INDEX a:Composition(corpus, id)
WITH edge, b, row.changes[toString(b.ordinal)] AS weight
WHERE weight IS NOT NULL AND b.corpus = $corpus AND edge.weight IS NOT NULL
FOREACH (_ IN CASE WHEN weight < 0 THEN [] ELSE [1] END | SET edge.weight = weight)
FOREACH (_ IN CASE WHEN weight < 0 THEN [1] ELSE [] END | DELETE edge)
