// Draw the graph: at most 150 compositions, some of them bridges, with the three strongest edges of each.
// :param corpus => "Bhatkhande-Dataset"
MATCH (c:Composition {corpus: $corpus})
WITH c ORDER BY c.ordinal
WITH collect(c) AS everyone
WITH [c IN everyone WHERE c:Bridge][..15] + [c IN everyone WHERE NOT c:Bridge][..135] AS shown
UNWIND shown AS c
CALL (c, shown) {
  OPTIONAL MATCH (c)-[edge:SIMILAR_TO]-(other) WHERE other IN shown
  RETURN edge, other ORDER BY edge.weight DESC LIMIT 3
}
RETURN c, edge, other
