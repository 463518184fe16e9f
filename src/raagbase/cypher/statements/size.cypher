// What a load left: compositions, edges, links to raags that are missing, and the swaras with their USES.
MATCH (c:Composition {corpus: $corpus})
WHERE c.ordinal IS NOT NULL
WITH collect(c) AS nodes, sum(size(c.raags)) AS named
CALL (nodes) {
  UNWIND nodes AS a
  MATCH (a)-[edge:SIMILAR_TO]->(b)
  WHERE edge.weight IS NOT NULL AND b IN nodes
  RETURN count(*) AS edges
}
RETURN size(nodes), edges,
       named - COUNT { (raag:Raag {corpus: $corpus})<-[:IN_RAAG]-(c) WHERE c IN nodes AND raag.name IN c.raags },
       COUNT { (:Swara {corpus: $corpus}) } + COUNT { (:Swara {corpus: $corpus})<-[:USES]-(:Raag {corpus: $corpus}) }
