"""Writes rpm's databases, with a few packages in them. Usage: rpm_database.py FOLDER PAGE_SIZE"""

import sqlite3
import struct
import sys
from pathlib import Path


def header(name, version, paths):
    folders = sorted({path.rpartition("/")[0] + "/" for path in paths})
    indexes = [folders.index(path.rpartition("/")[0] + "/") for path in paths]
    tags = [(1116, 4, len(paths), struct.pack(f">{len(paths)}I", *indexes))]
    for tag, strings in {
        1000: [name],
        1001: [version],
        1117: [path.rpartition("/")[2] for path in paths],
        1118: folders,
    }.items():
        tags.append((tag, 8, len(strings), "".join(s + "\0" for s in strings).encode()))
    index = values = b""
    for tag, kind, count, value in tags:
        index += struct.pack(">4I", tag, kind, len(values), count)
        values += value
    return struct.pack(">2I", len(tags), len(values)) + index + values


def berkeley(headers, size):
    """Only the chains of overflow pages, which are all that is read."""
    pages = [struct.pack("=20xI", size)]
    for blob in headers:
        pieces = [blob[at : at + size - 26] for at in range(0, len(blob), size - 26)]
        for i, piece in enumerate(pieces):
            here = len(pages)
            links = (here - 1 if i else 0, here + 1 if i + 1 < len(pieces) else 0)
            pages.append(struct.pack("=8x3I5xB", here, *links, 7) + piece)
    return b"".join(page.ljust(size, b"\0") for page in pages)


folder, page_size = Path(sys.argv[1]), int(sys.argv[2])
filler = [f"/usr/share/doc/file{i}" for i in range(page_size // 16)]
headers = [header(f"other{i}", "1", filler[: i * 7 + 1]) for i in range(page_size // 64)]
headers.append(header("libcudnn9", "9.1.0.70", [*filler, "/usr/local/lib/libcudnn.so.9"]))
(folder / "Packages").write_bytes(berkeley(headers, page_size))
with sqlite3.connect(folder / "rpmdb.sqlite") as database:
    database.execute(f"PRAGMA page_size = {page_size}")
    database.execute("CREATE TABLE Packages (hnum INTEGER PRIMARY KEY AUTOINCREMENT, blob BLOB)")
    database.executemany("INSERT INTO Packages (blob) VALUES (?)", [(h,) for h in headers])
