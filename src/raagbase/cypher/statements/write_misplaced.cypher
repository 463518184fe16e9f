UNWIND $rows AS row
MATCH (c:Composition {corpus: $corpus, id: row.id})-[r:IN_COMMUNITY]->(community)
USING INDEX SEEK c:Composition(corpus, id)
WHERE elementId(community) = row.element
SET r += row.properties
