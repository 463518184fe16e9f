UNWIND $rows AS row
UNWIND row.ids AS id
MATCH (c:Composition {corpus: $corpus, id: id})
USING INDEX SEEK c:Composition(corpus, id)
SET c:$(row.label)
