"""Checks the tables of functions and statuses against headers. Usage: SOURCE INCLUDE_FOLDER..."""

import re
import sys
from pathlib import Path

source = Path(sys.argv[1])
headers = "".join(
    path.read_text(errors="replace")
    for folder in sys.argv[2:]
    for path in Path(folder).glob("cu*.h")
)
headers += (Path(sys.argv[2]) / "driver_types.h").read_text(errors="replace")
headers = re.sub(r"/\*.*?\*/|__dv\([^()]*\)", "", headers, flags=re.S)


def words(parameters):
    kept = [
        p
        for p in parameters.split(",")
        if not re.match(r"\s*((const )?(double|float) +\w|void\s*$)", p)
    ]
    return sum(2 if re.match(r"\s*dim3 ", p) else 1 for p in kept)


declared = {}
for name, parameters in re.findall(
    r"(?:WINAPI|CUDAAPI|CUDARTAPI)\s+(\w+)\s*\(([^()]*)\)\s*;", headers
):
    declared[name] = max(declared.get(name, 0), words(parameters))

table = re.findall(r'\{"(\w+)", (\d+), ROLE', (source / "diagnose/cuda/functions.c").read_text())
checked = 0
for name, count in table:
    plain = re.sub(r"^__|_ptsz$", "", name)
    # cuda.h declares some versioned names through a macro of the plain one.
    if plain not in declared and re.search(rf"#define {plain[:-3]}\s+{plain}\b", headers):
        plain = plain[:-3]
    if plain in declared:
        checked += 1
        # The first six travel in registers, which are passed on in any case.
        assert max(int(count), 6) >= declared[plain], f"{name} has {declared[plain]} words"
    else:
        assert int(count) <= 6, f"{name} is in no header"
assert checked > len(table) * 3 // 4

statuses = (source / "diagnose/cuda/statuses.c").read_text()
numbers = dict(re.findall(r"(CUDA_\w+) = (\d+)", (source / "diagnose/cuda/statuses.h").read_text()))
cudnn, cuda = statuses.split("cuda_statuses[] =")
named = 0
for prefix, text in (("CUDNN_STATUS_", cudnn), ("CUDA_ERROR_", cuda)):
    for number, name in re.findall(r'\{(\w+), "(\w+)"\}', text):
        full = "cudaErrorInsufficientDriver" if name == "INSUFFICIENT_DRIVER" else prefix + name
        found = re.findall(rf"{full}\s*=\s*(\d+)", headers)
        # The newest statuses are in later headers than these.
        assert numbers.get(number, number) in found or (not found and int(number) > 3000), full
        named += bool(found)
print(f"{checked} of {len(table)} functions and {named} statuses checked")
