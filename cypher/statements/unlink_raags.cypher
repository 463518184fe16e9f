UNWIND $ids AS id
MATCH (:Composition {corpus: $corpus, id: id})-[link:IN_RAAG]->(:Raag {corpus: $corpus})
DELETE link
