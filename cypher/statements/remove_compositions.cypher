UNWIND $ids AS id
MATCH (c:Composition {corpus: $corpus, id: id})
USING INDEX c:Composition(corpus, id)
DETACH DELETE c
