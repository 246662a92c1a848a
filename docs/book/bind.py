"""`make book`: the package as offline pages, in reading order.

pdoc's own template lists only the public names, and repeats each docstring
in its code. Ours is handed the whole source instead, cut into `parts`.
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pdoc

NAMES = """
    vector dataset model loss primal convergence dual batch training dice
    examples beyond beyond.separability beyond.pocket beyond.averaged
    beyond.kernel beyond.multiclass beyond.slips
    beyond.lanes beyond.packed beyond.estimator
    tools tools.sources tools.tables tools.pictures tools.replay tools.bits
"""
ORDER = ["perceptron", *(f"perceptron.{name}" for name in NAMES.split())]
NEXT = "# Next: "
Definition = ast.FunctionDef | ast.ClassDef


class Part(NamedTuple):
    name: str
    prose: str
    code: str


def definitions(tree: ast.Module) -> Iterator[tuple[str, Definition]]:
    """Each function and class, and each method that has prose of its own."""
    for top in tree.body:
        if isinstance(top, Definition):
            yield top.name, top
        for node in top.body if isinstance(top, ast.ClassDef) else []:
            if isinstance(node, Definition) and ast.get_docstring(node):
                yield f"{top.name}.{node.name}", node


def parts(source: str) -> Iterator[Part]:
    """The imports and then the definitions, their code without docstrings."""
    tree, lines = ast.parse(source), dict(enumerate(source.splitlines(), 1))
    heads = [(1, "", "")]
    for name, node in definitions(tree):
        first = min(n.lineno for n in [node, *node.decorator_list])
        heads.append((first, name, ast.get_docstring(node) or ""))
    ends = [first for first, _, _ in heads[1:]] + [len(lines) + 1]
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | Definition) and ast.get_docstring(
            node
        ):
            doc = node.body[0]
            blank = lines.get(doc.end_lineno + 1) == ""
            for number in range(doc.lineno, doc.end_lineno + 1 + blank):
                del lines[number]
    for (first, name, prose), end in zip(heads, ends):
        kept = (lines[i] for i in range(first, end) if i in lines)
        code = "\n".join(line for line in kept if not line.startswith(NEXT))
        yield Part(name, prose, code.strip("\n"))


def onward(source: str) -> str:
    """What a module's last line says of the next one."""
    return source.partition(NEXT)[2].partition("`,")[2].strip(" .\n")


def linked(prose: str, package: str) -> str:
    """Make links of the modules in a package's table of contents."""
    for name in ORDER:
        parent, _, child = name.rpartition(".")
        if parent == package:
            page = f"{package.split('.')[-1]}/{child}.html"
            prose = prose.replace(
                f"| `{child}` |", f"| [`{child}`]({page}) |", 1
            )
    return prose


def bind(folder: Path) -> None:
    pdoc.render.configure(
        docformat="markdown",
        search=False,
        template_directory=Path(__file__).parent,
    )
    pdoc.render.env.globals.update(
        order=ORDER, parts=parts, onward=onward, linked=linked
    )
    modules = {name: pdoc.doc.Module.from_name(name) for name in ORDER}
    pages = {"index": pdoc.render.html_index(modules)}
    for name, module in modules.items():
        pages[name.replace(".", "/")] = pdoc.render.html_module(module, modules)
    for name, page in pages.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.html").write_text(page, "utf-8")


if __name__ == "__main__":
    bind(Path(sys.argv[1]))
    print(f"Open {sys.argv[1]}/index.html")
