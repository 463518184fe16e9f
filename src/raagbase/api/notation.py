"""Calls that need no database."""

import shlex
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from raagbase import progress
from raagbase.errors import unknown
from raagbase.files import PathLike
from raagbase.garbage import seldom_collected
from raagbase.loader import audit, sources
from raagbase.loader.corrections import read_labels
from raagbase.loader.gather import gather
from raagbase.loader.options import ReadingOptions
from raagbase.loader.readers.contract import File
from raagbase.views.audit import Audit
from raagbase.views.corrections import write_corrections
from raagbase.views.results import Done


@seldom_collected()
def check(*paths: PathLike, corrections: PathLike | None = None, **options: Unpack[ReadingOptions]) -> Audit:
    """Read and audit notation files. A file that cannot be read is a finding, not an error.

    `corrections` names a CSV file to write, with the shifts of Sa and the respelt raags that are sure.
    """
    gathered = gather(paths, options)
    with progress.step("Auditing"):
        findings = audit.findings(gathered.compositions, gathered.catalogue)
    written = None
    if corrections:
        labels = options.get("labels")
        given = read_labels(File.open(sources.absolute(labels))) if labels else {}
        written = write_corrections(sources.absolute(corrections), findings, gathered.compositions, given)
    return Audit.of(gathered.compositions, findings, gathered, written)


def fetch(name: str, output: PathLike | None = None, *, mirror: str | None = None) -> Done:
    """Download `raagbase`, `sangeet` or `gitabitan` at its pinned commit, into `corpora/NAME` by default."""
    from raagbase.loader import fetch as fetching

    if name not in fetching.CORPORA:
        raise unknown("public corpus", name, fetching.CORPORA)
    corpus = fetching.CORPORA[name]
    folder = Path(output) if output else Path("corpora", name)
    number = fetching.fetch(replace(corpus, repository=mirror or corpus.repository), folder)
    path = str(folder / corpus.target)
    message = (
        f"Fetched {number:,} files of {name}, verified against commit {corpus.commit[:12]}.\n"
        f"Credit: {corpus.credit}. The source states no licence.\n"
        f"Next: raagbase run {shlex.quote(path)}"
    )
    return Done({"message": message, "path": path, "files": number, "commit": corpus.commit, "credit": corpus.credit})
