CALL () {
  MATCH (n:Composition|Raag|Swara|Community|FormerCommunity|Clustering|Run|Corpus {corpus: $corpus})
  RETURN n
  UNION ALL
  MATCH (n) WHERE elementId(n) IN $neighbours
  RETURN n
}
RETURN elementId(n), [(n)-[r]->(other) | [type(r), elementId(other), properties(r)]]
