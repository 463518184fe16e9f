CALL tx.setMetaData($values)
