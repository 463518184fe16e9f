MATCH (c:Composition {corpus: $corpus})
RETURN c {.*, melody: null}
