UNWIND $communities AS row
CREATE (community:Community {corpus: $corpus})
SET community += row.properties
WITH community, row
UNWIND range(0, size(row.ids) - 1) AS at
MATCH (c:Composition {corpus: $corpus, id: row.ids[at]})
USING INDEX SEEK c:Composition(corpus, id)
CREATE (c)-[:IN_COMMUNITY {confidence: row.confidences[at]}]->(community)
