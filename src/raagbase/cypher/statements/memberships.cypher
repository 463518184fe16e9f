// Each community that has members, be it current or just retired. Only a writer needs the ids of the links.
MATCH (community:Community|FormerCommunity {corpus: $corpus})
CALL (community) {
  MATCH (community)<-[r:IN_COMMUNITY]-(c:Composition)
  WHERE c.id IS NOT NULL
  RETURN collect(c.id) AS ids, collect(coalesce(r.confidence, 0.0)) AS confidences,
         collect(coalesce(r.subgroup, -1)) AS subgroups,
         collect(CASE WHEN $links THEN elementId(r) END) AS links,
         collect(CASE WHEN r.misplaced THEN r {.*, id: c.id} END) AS misplaced
}
RETURN elementId(community) AS element, properties(community) AS properties, community:Community AS current,
       ids, confidences, subgroups, links, misplaced,
       [(community)<-[r:BRIDGES_TO]-(c:Composition) | r {.*, id: c.id, link: elementId(r)}] AS bridges
