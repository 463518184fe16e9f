RETURN gds.version()
