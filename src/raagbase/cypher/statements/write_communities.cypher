// A community that goes on keeps its node, with whatever analysts have added to it.
UNWIND $rows AS row
MATCH (community) WHERE elementId(community) = row.element
SET community += row.properties, community:Community
REMOVE community:FormerCommunity
