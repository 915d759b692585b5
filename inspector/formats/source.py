"""A text file, kept so that an edit can leave every other byte as it was."""

import codecs
import re
from pathlib import Path

from msgspec import Struct

from inspector.formats.files import sniff_encoding

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, None),
    (b"", None),
)
_LONE_RETURN = re.compile(r"\r(?!\n)")


class Source(Struct, frozen=True):
    """``text`` has one character for each of the file's, with a lone CR read as LF."""

    path: Path
    data: bytes
    mark: bytes
    encoding: str
    text: str
    newline: str

    def spliced(self, start: int, end: int, insert: str) -> "Source":
        """Replace a span of the text, writing the file's own line ends."""

        def offset(index: int) -> int:
            return len(self.mark) + len(self.text[:index].encode(self.encoding, "replace"))

        new = insert.replace("\n", self.newline).encode(self.encoding)
        return source_of(self.path, self.data[: offset(start)] + new + self.data[offset(end) :])


def source_of(path: Path, data: bytes) -> Source:
    mark, encoding = next(pair for pair in _MARKS if data.startswith(pair[0]))
    body = data[len(mark) :]
    encoding = encoding or sniff_encoding(body).removesuffix("-sig")
    text = body.decode(encoding, "replace")
    first_end = re.search(r"\r\n?|\n", text)
    newline = first_end[0] if first_end else "\n"
    return Source(path, data, mark, encoding, _LONE_RETURN.sub("\n", text), newline)
