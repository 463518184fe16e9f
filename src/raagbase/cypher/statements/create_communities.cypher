// They get their label and properties later in the transaction.
UNWIND range(1, $number) AS _
CREATE (community)
RETURN collect(elementId(community))
