// Browser colours by label only. An isolated composition has no colour.
CALL () {
  MATCH (community:Community {corpus: $corpus, partition: true})
  WITH community, [$colours[community.number % size($colours)]] AS needs
  MATCH (community)<-[:IN_COMMUNITY]-(c)
  RETURN c, needs
  UNION ALL
  UNWIND $isolated AS id
  MATCH (c:Composition {corpus: $corpus, id: id})
  USING INDEX SEEK c:Composition(corpus, id)
  RETURN c, [] AS needs
}
WITH c, needs, [label IN labels(c) WHERE label IN $colours] AS has
WHERE has <> needs AND c:Composition AND c.corpus = $corpus
REMOVE c:$(has)
SET c:$(needs)
