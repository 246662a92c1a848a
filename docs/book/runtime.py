"""Pyodide and this package, as one script that a `file://` page can load."""

import base64
import gzip
import hashlib
import io
import json
import shutil
import subprocess
import tarfile
import zipfile
from pathlib import Path

from docs.book.pages import ROOT

HERE, DOWNLOADS = Path(__file__).parent, ROOT / "build" / "npm"
PYODIDE, LICENCES = "pyodide@314.0.8", "spdx-license-list@6.12.0"
SHA256 = {
    PYODIDE: "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    LICENCES: (
        "54cc8d13086187333ca1457c8edaa06d9a412144f076aa7f7c1b59c4f3b0a1ef"
    ),
}
FILES = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"
FILES += "pyodide-lock.json", "python_stdlib.zip"
NOTICE = f"""\
runtime.js holds the npm package {PYODIDE}, unchanged but compressed.
Pyodide is under the Mozilla Public License 2.0. Its source is at
https://github.com/pyodide/pyodide. It contains CPython, copyright the Python
Software Foundation, under the Python licence, and code from Emscripten,
copyright its authors, under the MIT licence. The three licences follow.
"""


class Unavailable(Exception):
    pass


def download(package: str) -> tarfile.TarFile:
    """With npm, the first time."""
    path = DOWNLOADS / f"{package.replace('@', '-')}.tgz"
    if not path.exists():
        if not (npm := shutil.which("npm")):
            raise Unavailable("npm is not on the PATH")
        DOWNLOADS.mkdir(parents=True, exist_ok=True)
        words = [npm, "pack", "--loglevel=error", package]
        if subprocess.run(
            words, cwd=DOWNLOADS, stdout=subprocess.PIPE
        ).returncode:
            raise Unavailable(f"npm could not download {package}")
    if hashlib.sha256(path.read_bytes()).hexdigest() != SHA256[package]:
        raise Unavailable(f"{path} is not the file expected; delete it")
    return tarfile.open(path)


def package_as_zip() -> bytes:
    paths = [*ROOT.glob("perceptron/**/*.*"), *HERE.glob("*.py")]
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for path in sorted(paths):
            if path.suffix != ".pyc":
                archive.write(path, path.relative_to(ROOT))
    return buffer.getvalue()


def write(folder: Path) -> None:
    with download(PYODIDE) as tar:
        files = {f: tar.extractfile(f"package/{f}").read() for f in FILES}
    with download(LICENCES) as tar:
        licences = [
            json.load(tar.extractfile(f"package/licenses/{name}.json"))
            for name in ("MPL-2.0", "Python-2.0", "MIT")
        ]
    texts = [NOTICE, *(licence["licenseText"] for licence in licences)]
    (folder / "licences.txt").write_text("\n\n".join(texts), "utf-8-sig")
    files["book.zip"] = package_as_zip()
    runtime = {
        "worker": (HERE / "worker.js").read_text("utf-8"),
        "files": {
            name: base64.b64encode(gzip.compress(data, 6, mtime=0)).decode()
            for name, data in files.items()
        },
    }
    script = f"window.runtime = {json.dumps(runtime)};\n"
    (folder / "runtime.js").write_text(script, "utf-8")
