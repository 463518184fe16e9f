// By a whole-numbered level, since the filter compares weights only to within 1e-5.
CALL gds.graph.filter($graph, $whole, '*', 'r.level > $level',
                      {concurrency: 1, logProgress: false, parameters: {level: $level}})
YIELD graphName
RETURN graphName
