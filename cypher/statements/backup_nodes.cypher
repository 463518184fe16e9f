MATCH (n:Composition|Raag|Swara|Community|FormerCommunity|Clustering|Run|Corpus {corpus: $corpus})
RETURN elementId(n) AS element, labels(n) AS labels, properties(n) AS properties
