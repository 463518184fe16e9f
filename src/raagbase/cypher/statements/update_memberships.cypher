UNWIND range(0, size($links) - 1) AS at
MATCH ()-[r]->() WHERE elementId(r) = $links[at]
SET r.confidence = $confidences[at], r.subgroup = $subgroups[at]
