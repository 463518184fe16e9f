"""Looking after corpora: status, drop, backup, restore."""

from collections.abc import Callable
from datetime import timedelta
from pathlib import Path

from raagbase.errors import InputError
from raagbase.files import PathLike
from raagbase.garbage import seldom_collected
from raagbase.loader.reading import Memo
from raagbase.store import backup as backups
from raagbase.store import backup_file, corpora, journal
from raagbase.store import drop as dropping
from raagbase.store import status as statuses
from raagbase.store.connection import Database, using
from raagbase.store.journal import WAIT_SECONDS
from raagbase.views.results import Done
from raagbase.views.status import Status
from raagbase.words import count


def status(
    corpus: str | None = None,
    *,
    max_age: timedelta | None = None,
    runs: int = 5,
    database: Database | None = None,
) -> Status:
    """Corpora and their recent runs. `data["healthy"]` is false after a failed load, or none within `max_age`."""
    with using(database) as db:
        return Status.of(db.address.uri, statuses.states(db, corpus, runs), max_age)


def drop(
    corpus: str | None = None,
    *,
    confirm: Callable[[str], bool] | None = None,
    wait: float = WAIT_SECONDS,
    database: Database | None = None,
) -> Done:
    """Remove a corpus, its runs, and what analysts added to its compositions. `confirm` is asked first."""
    with using(database) as db:
        dropping.clear_remains(db)  # even if this drop is refused, since the killed one left no corpus to name
        unfinished = {record["corpus"] for record in db.run("run_corpora")} - set(corpora.names(db))
        stored = None if corpus in unfinished else corpora.choose(db, corpus)
        name = stored.name if stored else str(corpus)
        size = count(stored.compositions if stored else 0, "composition")
        if confirm and not confirm(f"Remove {name!r}: {size}, its runs, and all that analysts added to it?"):
            raise InputError(f"{name!r} was not removed.")
        with journal.lock(db, name, wait):
            dropping.drop(db, name)
            Memo(name).forget()
    return Done({"message": f"Removed {name!r}.", "corpus": name})


@seldom_collected()
def backup(
    output: PathLike | None = None,
    *,
    corpus: str | None = None,
    wait: float = WAIT_SECONDS,
    database: Database | None = None,
) -> Done:
    """Write a corpus, analysts' additions included, to one file: by default, its name and the time."""
    with using(database) as db:
        name = corpora.choose(db, corpus).name
        path = Path(output) if output else backups.default_path(name)
        with journal.lock(db, name, wait):
            backups.write(db, name, path)
    return Done({"message": f"Backed up {name!r} to {path}.", "corpus": name, "path": str(path)})


@seldom_collected()
def restore(
    path: PathLike,
    *,
    corpus: str | None = None,
    force: bool = False,
    wait: float = WAIT_SECONDS,
    database: Database | None = None,
) -> Done:
    """Bring a backup back in one transaction, under its own name or `corpus`. `force` replaces a corpus."""
    saved = backup_file.corpus_in(Path(path))
    name = corpora.valid_name(corpus if corpus is not None else saved)
    with using(database) as db:
        with journal.lock(db, name, wait):
            if corpora.find(db, name) and not force:
                raise InputError(f"The corpus {name!r} exists; choose another --corpus, or --force to replace it.")
            left_out = backups.restore(db, name, Path(path))
        with journal.recorded(db, name, "restore", wait) as record:  # only now, since the runs were replaced too
            record.note(sources=[str(Path(path).absolute())])
        stored = corpora.choose(db, name)
    message = f"Restored {name!r}: {count(stored.compositions, 'composition')}, {count(stored.edges, 'edge')}."
    if left_out:
        message += f" Left out {count(left_out, 'link')} to nodes of other corpora that are not on this server."
    return Done({"message": message, "corpus": name, "compositions": stored.compositions, "edges": stored.edges})
