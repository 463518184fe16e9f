UNWIND $ids AS id
MATCH (c:Composition {corpus: $corpus, id: id})
DETACH DELETE c
