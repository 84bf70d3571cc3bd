"""Files that are zip archives: workbooks, Word and OpenDocument texts, Fantasy Grounds modules."""

import html
import io
import re
import zipfile
from functools import cache
from typing import Any, Literal

from swtracker.core.decoding import decode
from swtracker.core.refusal import Refused
from swtracker.games.savage.formats import limits
from swtracker.games.savage.formats.text import markup

Kind = Literal["workbook", "word", "opendocument", "module"]

_KINDS: dict[str, Kind] = {
    "word/document": "word",
    "xl/": "workbook",
    "content.xml": "opendocument",
    "definition.xml": "module",
}
_MODULE_PARTS = ("db.xml", "client.xml", "common.xml")
_PICTURE_OR_FONT = re.compile(r"(?i)\.(?:png|jpe?g|webp|gif|bmp|emf|wmf|tiff?|[ot]tf|odttf)$")
_UNREADABLE = {
    "herolab/lead1.xml": "a Hero Lab portfolio; have Hero Lab output its stat blocks as text",
    "Index/Document.iwa": "a Pages or Numbers document; export it as Word, xlsx or PDF",
    "ppt/presentation.xml": "a PowerPoint presentation; save it as PDF",
    "META-INF/container.xml": "an EPUB book; paste its text, or convert it to PDF",
}
_TAGS = {
    "text:p": "p",
    "text:list": "ul",
    "text:list-item": "li",
    "table:table": "table",
    "table:table-row": "tr",
    "table:table-cell": "td",
}
_SPACES = {"text:s": " ", "text:tab": "\t", "text:line-break": "<br>"}
_NOT_SHOWN = ("text:tracked-changes", "office:annotation", "text:note", "text:table-of-content")


def kind_of(data: bytes, filename: str) -> Kind:
    """Refuses an archive that is of no such kind, or that unpacks to too much."""
    noun = "workbook" if filename.casefold().endswith("xlsx") else "file"
    with limits.refusing_damage(noun), zipfile.ZipFile(io.BytesIO(data)) as archive:
        kind = _kind(archive)
        _check_size(archive, kind if kind in ("workbook", "module") else "document")
        return kind


def _kind(archive: zipfile.ZipFile) -> Kind:
    names = set(archive.namelist())
    for name in names & _UNREADABLE.keys():
        raise Refused(f"This is {_UNREADABLE[name]}")
    kind = next(
        (kind for start, kind in _KINDS.items() for name in names if name.startswith(start)), None
    )
    if kind is None:
        raise Refused("This is a zip archive; unpack it and import the folder")
    if kind == "opendocument":
        with archive.open("mimetype") as mimetype:
            if b"opendocument.text" not in mimetype.read(100):
                raise Refused("This OpenDocument file is not a text; save it as xlsx, CSV or PDF")
    return kind


def _check_size(archive: zipfile.ZipFile, noun: str) -> None:
    """The libraries read a part whole, so its elements are counted first."""
    # zipfile never unpacks more than an entry declares, so the declared sizes are a bound.
    limits.check_unpacked(sum(entry.file_size for entry in archive.infolist()), f"The {noun}")
    most = limits.ELEMENTS if noun == "workbook" else limits.DOCUMENT_ELEMENTS
    things = "cells, values and styles" if noun == "workbook" else "XML elements"
    tags = 0
    for entry in archive.infolist():
        if _PICTURE_OR_FONT.search(entry.filename):
            continue
        with archive.open(entry) as part:
            while chunk := part.read(limits.MB):
                tags += chunk.count(b"<") - chunk.count(b"</")
                if b"<!ENTITY" in chunk:
                    raise Refused(
                        f"The {noun} declares XML entities, which could unpack to any size"
                    )
        limits.check_count(tags, most, noun, things)


def text_of(data: bytes, kind: Kind) -> str:
    """A document as Markdown, or the XML of a module."""
    readers = {"word": word, "opendocument": opendocument, "module": _module}
    with limits.refusing_damage("document"):
        return readers[kind](data)


def _module(data: bytes) -> str:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in _MODULE_PARTS:
            if name in archive.namelist():
                return decode(
                    archive.read(name), "The module is locked, as those that are sold are"
                )
    raise Refused("The Fantasy Grounds module has no records")


def word(data: bytes) -> str:
    import mammoth

    styles = "p[style-name='Title'] => h1:fresh"
    converted = mammoth.convert_to_html(
        io.BytesIO(data), style_map=styles, convert_image=lambda _: []
    )
    return markup.as_markdown(converted.value)


def opendocument(data: bytes) -> str:
    """odfdo's own Markdown runs the paragraphs of a cell together, and a list is lost with them."""
    from odfdo import Document

    document = Document(io.BytesIO(data))

    @cache
    def is_bold(family: str, name: str | None) -> bool:
        style: Any = name and document.get_style(family, name)
        return bool(style) and (style.get_properties("text") or {}).get("fo:font-weight") == "bold"

    def as_html(element: Any) -> str:
        tag, name = element.tag, element.get_attribute_string("text:style-name")
        if tag in _SPACES or tag in _NOT_SHOWN:
            return _SPACES.get(tag, "")
        inner = html.escape(element.text or "") + "".join(
            as_html(child) + html.escape(child.tail or "") for child in element.children
        )
        if tag == "text:h" or (tag == "text:p" and name == "Title"):
            level = min(element.get_attribute_integer("text:outline-level") or 1, 6)
            return f"<h{level}>{inner}</h{level}>"
        if tag in ("text:span", "text:p") and is_bold(
            "text" if tag == "text:span" else "paragraph", name
        ):
            inner = f"<strong>{inner}</strong>"
        return f"<{_TAGS[tag]}>{inner}</{_TAGS[tag]}>" if tag in _TAGS else inner

    return markup.as_markdown(as_html(document.body))
