"""A PEP 517 backend. The wheel holds the C command and library, and no Python at all."""

import base64
import hashlib
import io
import os
import re
import subprocess
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import Dict, Optional

ROOT = Path(__file__).resolve().parent.parent
VERSION = (ROOT / "VERSION").read_text().strip()
NAME = f"cudnnwatch-{VERSION}"
SOURCES = (
    "base bench cli diagnose docs loader packaging shim tests tools third_party "
    "LICENSE Makefile README.md VERSION pyproject.toml"
).split()


def metadata() -> bytes:
    fields = {
        "Metadata-Version": "2.1",
        "Name": "cudnnwatch",
        "Version": VERSION,
        "Summary": "Shows which cuDNN and CUDA files a job binds, what is wrong, and the fix",
        "License": "MIT",
        "Requires-Python": ">=3",
        "Description-Content-Type": "text/markdown",
    }
    head = "".join(f"{key}: {value}\n" for key, value in fields.items())
    return head.encode() + b"\n" + (ROOT / "README.md").read_bytes()


def make(build: str, *arguments: str) -> None:
    command = ["make", "-s", f"-j{os.cpu_count()}", "-C", str(ROOT), f"BUILD={build}"]
    subprocess.run([*command, *arguments], check=True)


def platform_tag(*binaries: bytes) -> str:
    """manylinux2014 is claimed only for files that need no later glibc than 2.17."""
    cpu = {62: "x86_64", 183: "aarch64"}[binaries[0][18]]
    needed = re.findall(rb"\0GLIBC_(?:2\.(\d+)|ABI)", b"".join(binaries))
    if all(minor and int(minor) <= 17 for minor in needed):
        return f"manylinux_2_17_{cpu}.manylinux2014_{cpu}"
    return f"linux_{cpu}"


def record_line(path: str, data: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return f"{path},sha256={digest},{len(data)}\n"


def build_wheel(
    wheel_directory: str,
    config_settings: Optional[Dict[str, str]] = None,
    metadata_directory: Optional[str] = None,
) -> str:
    info = f"{NAME}.dist-info"
    places = {
        "cudnnwatch": f"{NAME}.data/scripts",
        "libcudnnwatch.so": f"{NAME}.data/data/lib",
        "cudnnwatch.1": f"{NAME}.data/data/share/man/man1",
        "THIRD_PARTY_LICENSES": info,
    }
    with tempfile.TemporaryDirectory() as build:
        flags = os.environ.get("CFLAGS", "-O2")
        make(build, f"CFLAGS={flags}", *(f"{build}/{name}" for name in places))
        files = {f"{to}/{name}": Path(build, name).read_bytes() for name, to in places.items()}
    platform = platform_tag(*list(files.values())[:2])
    tags = "".join(f"Tag: py3-none-{tag}\n" for tag in platform.split("."))
    wheel = f"Wheel-Version: 1.0\nGenerator: {NAME}\nRoot-Is-Purelib: false\n{tags}"
    files[f"{info}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{info}/METADATA"] = metadata()
    files[f"{info}/WHEEL"] = wheel.encode()
    record = "".join(record_line(path, data) for path, data in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    name = f"{NAME}-py3-none-{platform}.whl"
    with zipfile.ZipFile(Path(wheel_directory, name), "w") as archive:
        for path, data in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = (0o100755 if "/scripts/" in path else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return name


def tidy(entry: tarfile.TarInfo) -> Optional[tarfile.TarInfo]:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    return None if "__pycache__" in entry.name else entry


def build_sdist(sdist_directory: str, config_settings: Optional[Dict[str, str]] = None) -> str:
    name = f"{NAME}.tar.gz"
    with tempfile.TemporaryDirectory() as build:
        make(build, f"{build}/third_party")
        with tarfile.open(Path(sdist_directory, name), "w:gz") as archive:
            for source in SOURCES:
                folder = Path(build) if source == "third_party" else ROOT
                archive.add(folder / source, f"{NAME}/{source}", filter=tidy)
            entry = tarfile.TarInfo(f"{NAME}/PKG-INFO")
            entry.size = len(metadata())
            archive.addfile(entry, io.BytesIO(metadata()))
    return name
