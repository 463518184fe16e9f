// Each composition is looked up once, though it joins a community of each algorithm. row.members are places in $ids.
UNWIND range(0, size($ids) - 1) AS at
OPTIONAL MATCH (c:Composition {corpus: $corpus, id: $ids[at]})
USING INDEX SEEK c:Composition(corpus, id)
WITH c ORDER BY at
WITH collect([c]) AS nodes
UNWIND $rows AS row
MATCH (community) WHERE elementId(community) = row.element
WITH nodes, community, row.members AS members, row.confidences AS confidences, row.subgroups AS subgroups
UNWIND range(0, size(members) - 1) AS at
WITH community, nodes[members[at]][0] AS c, confidences[at] AS confidence, subgroups[at] AS subgroup
WHERE c IS NOT NULL
CREATE (c)-[:IN_COMMUNITY {confidence: confidence, subgroup: subgroup}]->(community)
