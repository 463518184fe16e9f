MATCH (n:Composition|Raag|Swara|Community|FormerCommunity|Clustering|Run|Corpus {corpus: $corpus})
DETACH DELETE n
