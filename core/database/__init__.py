"""The connection, the stored form of a corpus, and the local server's install and lifecycle."""
