"""Makes each folder in /sources into a zip of bytecode in /archives. It runs under Pyodide.

Starting from bytecode takes about a third of the time that starting from source does.
"""

import py_compile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

# These are paths within an archive, as `Path.full_match` takes them.
_LEFT_OUT = (
    "**/*.pyi",
    "**/*-linux-gnu.so",
    "*.dist-info/RECORD",
    "*.dist-info/licenses/**",
    "*.libs/**",
)
# anyio reads this file's text to set up its lazy imports.
_AS_SOURCE = ("anyio/__init__.py",)


def _entry(folder: Path, file: Path) -> tuple[str, bytes]:
    name = file.relative_to(folder).as_posix()
    if file.suffix != ".py" or name in _AS_SOURCE:
        return name, file.read_bytes()
    # Waterskin publishes its docstrings. Everywhere else they are dropped, which saves a fifth of the size.
    optimize = 0 if folder.name == "waterskin" else 2
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(file), "/tmp/compiled", name, doraise=True, optimize=optimize, invalidation_mode=unchecked)
    return f"{name}c", Path("/tmp/compiled").read_bytes()


def _archive(folder: Path) -> None:
    with ZipFile(f"/archives/{folder.name}.zip", "w") as archive:
        for file in sorted(folder.rglob("*")):
            if file.is_file() and not any(file.relative_to(folder).full_match(each) for each in _LEFT_OUT):
                name, content = _entry(folder, file)
                archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, 9)


for each in Path("/sources").iterdir():
    _archive(each)
