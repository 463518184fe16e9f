// At most $most nodes, the corpus's own last, so that a drop that was cut short can be run again.
MATCH (n:Composition|Raag|Swara|Community|FormerCommunity|Clustering|Run|Corpus {corpus: $corpus})
WITH n ORDER BY n:Corpus, n:Composition LIMIT $most
DETACH DELETE n
RETURN count(*)
