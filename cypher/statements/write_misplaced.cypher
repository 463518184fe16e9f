UNWIND $misplaced AS row
MATCH (:Composition {corpus: $corpus, id: row.id})-[member:IN_COMMUNITY]->(:Community {algorithm: 'louvain'})
SET member.misplaced = true, member.explanation = row.explanation
