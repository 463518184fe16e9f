"""One module a format. `read` picks the reader for a file."""

from raagbase.loader.readers import gitabitan, table, text
from raagbase.loader.readers.base import File, Hints, Reading

TABLES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm")
SUFFIXES = (*TABLES, ".txt", ".sargam", ".xml")


def read(file: File, hints: Hints) -> Reading:
    suffix = file.path.suffix.lower()
    if not file.data.strip():
        raise file.error("the file is empty")
    if suffix in (".xls", ".ods", ".numbers", ".doc", ".docx", ".rtf", ".pdf"):
        raise file.error(f"{suffix} files cannot be read; save it as .xlsx, .csv or .txt")
    if suffix == ".xml":
        from raagbase.loader.readers import swarlipi

        return swarlipi.read(file)
    if suffix in TABLES and gitabitan.recognises(file):
        return gitabitan.read(file)
    if (grids := table.find(file, among_text=suffix not in TABLES)) or suffix in TABLES:
        return table.read(file, grids, hints)
    return text.read(file, hints)
