"""A corpus to look at: the report, and Neo4j Browser."""

import webbrowser
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote, urlsplit

from raagbase import files, progress, settings
from raagbase.analysis import gds
from raagbase.api.pipeline import findings_of
from raagbase.api.publishing import wrote
from raagbase.api.stored import catalogue_of
from raagbase.cypher import guide
from raagbase.errors import InputError, unknown
from raagbase.files import PathLike
from raagbase.garbage import seldom_collected
from raagbase.loader.inputs import Inputs
from raagbase.store import corpora
from raagbase.store.connection import Database, using
from raagbase.views.results import Done


@seldom_collected()
def report(
    output: PathLike = "report.html",
    *,
    corpus: str | None = None,
    figures: PathLike | None = None,
    figure_format: str = "svg",
    database: Database | None = None,
) -> Done:
    """Write one self-contained HTML page. The folder `figures` gets each figure, and each table as CSV."""
    if figure_format not in ("svg", "png"):
        raise unknown("figure format", figure_format, ("svg", "png"))
    if Path(output).is_file() and Path(output).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{output} exists and is not a web page; choose another name.")
    from raagbase.analysis import study as studying  # SciPy and Jinja, which `browse` does without
    from raagbase.views.report import page, writing

    with using(database) as db, progress.step("Making the report"):
        stored, graph, found = corpora.at_one_revision(
            db, corpus, lambda own: (own, corpora.graph(db, own), findings_of(db, own))
        )
        catalogue, paper = catalogue_of(stored), None
        study = studying.carry_out(graph, found, catalogue)
        if graph.settings.metric:
            with gds.workspace(db) as workspace:
                paper = studying.paper_study(workspace, graph, found, catalogue)
        versions = {"RaagBase": settings.VERSION, "Neo4j": db.agent.partition("/")[2], "GDS": db.gds_version}
        versions |= {name: version(name) for name in ("numpy", "scikit-learn")}
        checksums = [(Path(path).name, stamp.checksum) for path, stamp in Inputs.loads(stored.inputs).files.items()]
        origin, folder = page.Origin(versions, checksums), Path(figures) if figures else None
        return wrote(writing.write(study, paper, origin, Path(output), folder, figure_format))


def browse(*, launch: bool = True, save_to: PathLike | None = None, database: Database | None = None) -> Done:
    """Open Neo4j Browser on our server. `save_to` gets the guide and the style, for other servers."""
    if save_to:
        for name, content in guide.files().items():
            with files.replacing(Path(save_to, name)) as draft:
                draft.write_text(content, "utf-8")
        return Done({"message": f"Saved the guide and the style in {save_to}.", "path": str(save_to)})
    with using(database) as db:
        if db.local:
            url = db.local.browser_url
            login = f"Log in as neo4j, with the password in {db.local.password_file}. The guide then opens."
        else:
            host = urlsplit(db.address.uri).hostname or ""
            url = f"http://{f'[{host}]' if ':' in host else host}:7474/browser/?connectURL={quote(db.address.uri)}"
            login = (
                f"(If that server's Browser is on its usual port.) Log in as {db.address.username}. For our colours, "
                "run `raagbase browse --save-to FOLDER` and drop raagbase.grass on the page."
            )
    if launch:
        webbrowser.open(url)
    return Done({"message": f"Neo4j Browser: {url}\n{login}", "url": url})
