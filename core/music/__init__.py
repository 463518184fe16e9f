"""Notes, compositions, raags and their similarity. No I/O and no database."""
