"""Makes each folder in /sources into a zip of bytecode in /archives. It runs under Pyodide.

Starting from bytecode takes about a third of the time that starting from source does.
"""

import py_compile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_UNUSED_FILES = ("*.pyi", "*-linux-gnu.so", "RECORD")
# The larger modules that nothing imports in a browser, by archive.
_UNUSED_MODULES = {
    "python_stdlib": """
        _pydatetime _pyio cProfile concurrent.futures.interpreter concurrent.futures.process concurrent.interpreters
        configparser ctypes dbm doctest email.mime ftplib http.cookiejar imaplib logging.config mailbox modulefinder
        multiprocessing optparse pickletools plistlib poplib profile pstats pyclbr pydoc smtplib sqlite3 tarfile tomllib
        trace tracemalloc unittest wave xml.dom xml.etree xmlrpc
    """,
    "libraries": """
        anyio._backends._trio anyio.pytest_plugin litestar.channels litestar.cli litestar.contrib litestar.repository
        litestar.security litestar.testing
    """,
    "waterskin": """
        waterskin.backups waterskin.cli waterskin.store.redis waterskin.store.redis_backup waterskin.store.sqlite
    """,
}
# anyio reads this file's text to set up its lazy imports.
_AS_SOURCE = ("anyio/__init__.py",)


def _is_used(folder: Path, file: Path) -> bool:
    module = ".".join(file.relative_to(folder).with_suffix("").parts)
    unused = tuple(f"{each}." for each in _UNUSED_MODULES.get(folder.name, "").split())
    return not (f"{module}.".startswith(unused) or any(map(file.match, _UNUSED_FILES)))


def _entry(folder: Path, file: Path) -> tuple[str, bytes]:
    name = file.relative_to(folder).as_posix()
    if file.suffix != ".py" or name in _AS_SOURCE:
        return name, file.read_bytes()
    # Waterskin publishes its docstrings. Everywhere else they are dropped to save room.
    optimize = 0 if folder.name == "waterskin" else 2
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(file), "/tmp/compiled", name, doraise=True, optimize=optimize, invalidation_mode=unchecked)
    return f"{name}c", Path("/tmp/compiled").read_bytes()


def _archive(folder: Path) -> None:
    with ZipFile(f"/archives/{folder.name}.zip", "w") as archive:
        for file in sorted(folder.rglob("*")):
            if file.is_file() and _is_used(folder, file):
                name, content = _entry(folder, file)
                archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, 9)


for each in Path("/sources").iterdir():
    _archive(each)
