// Whatever analysts have linked to the corpus.
MATCH (:Composition|Raag|Swara|Community|FormerCommunity|Clustering|Run|Corpus {corpus: $corpus})--(n)
WHERE NOT coalesce(n.corpus = $corpus AND n:Composition|Raag|Swara|Community|FormerCommunity|Clustering|Run|Corpus, false)
WITH DISTINCT n
RETURN elementId(n) AS element, labels(n) AS labels, properties(n) AS properties
