"""GraphML and GEXF, a line at a time. NetworkX builds the whole document first, in ten times the time and memory."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any
from xml.sax.saxutils import escape

from raagbase.music.similarity import Edges
from raagbase.results import Rows

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ENTITIES = {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}
_RESERVED = ("label", "pid", "start", "end", "parents", "spells", "slices", "viz")  # by GEXF


def _text(value: object) -> str:
    """Safe as content, and between double quotes."""
    text = "; ".join(map(str, value)) if isinstance(value, list) else str(value)
    return escape(text if text.isprintable() else _NOT_XML.sub(" ", text), _ENTITIES)


_TYPES: dict[frozenset[type], tuple[str, Callable[[Any], str]]] = {
    frozenset([int]): ("long", str),
    frozenset([float]): ("double", str),
    frozenset([int, float]): ("double", str),
    frozenset([bool]): ("boolean", lambda value: str(value).lower()),
}


@dataclass(frozen=True)
class _Attribute:
    key: int
    column: str
    title: str
    type: str
    write: Callable[[Any], str]


def _attributes(nodes: Rows) -> list[_Attribute]:
    """Both formats give an attribute one simple type."""
    result: list[_Attribute] = []
    for column in dict.fromkeys(chain.from_iterable(nodes)):
        types = frozenset({type(node.get(column)) for node in nodes} - {type(None)})
        if types and column != "id":
            title = _text(f"column_{column}" if column in _RESERVED else column)
            result.append(_Attribute(len(result), column, title, *_TYPES.get(types, ("string", _text))))
    return result


def _label(node: Any) -> str:
    return _text(node.get("caption", node["id"]))


def _values(node: Any, attributes: list[_Attribute]) -> list[tuple[int, str]]:
    return [(a.key, a.write(value)) for a in attributes if (value := node.get(a.column)) is not None]


def _graphml(nodes: Rows, ids: Sequence[str], edges: Edges) -> Iterator[str]:
    attributes = _attributes(nodes)
    yield _DECLARATION + '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    yield '<key id="weight" for="edge" attr.name="weight" attr.type="double"/>\n'
    yield '<key id="label" for="node" attr.name="label" attr.type="string"/>\n'
    yield from (f'<key id="d{a.key}" for="node" attr.name="{a.title}" attr.type="{a.type}"/>\n' for a in attributes)
    yield '<graph edgedefault="undirected">\n'
    for node in nodes:
        data = "".join([f'<data key="d{key}">{value}</data>' for key, value in _values(node, attributes)])
        yield f'<node id="{_text(node["id"])}"><data key="label">{_label(node)}</data>{data}</node>\n'
    for source, target, weight in edges.named(list(map(_text, ids))):
        yield f'<edge source="{source}" target="{target}"><data key="weight">{weight}</data></edge>\n'
    yield "</graph>\n</graphml>\n"


def _gexf(nodes: Rows, ids: Sequence[str], edges: Edges) -> Iterator[str]:
    attributes = _attributes(nodes)
    yield _DECLARATION + '<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'
    yield '<graph defaultedgetype="undirected" mode="static">\n<attributes class="node" mode="static">\n'
    yield from (f'<attribute id="{a.key}" title="{a.title}" type="{a.type}"/>\n' for a in attributes)
    yield "</attributes>\n<nodes>\n"
    for node in nodes:
        data = "".join([f'<attvalue for="{key}" value="{value}"/>' for key, value in _values(node, attributes)])
        yield f'<node id="{_text(node["id"])}" label="{_label(node)}"><attvalues>{data}</attvalues></node>\n'
    yield "</nodes>\n<edges>\n"
    for number, (source, target, weight) in enumerate(edges.named(list(map(_text, ids)))):
        yield f'<edge id="{number}" source="{source}" target="{target}" weight="{weight}"/>\n'
    yield "</edges>\n</graph>\n</gexf>\n"


WRITERS = {"graphml": _graphml, "gexf": _gexf}
