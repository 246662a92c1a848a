"""A module's examples, from its top to its bottom."""

import ast
import doctest
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def docstrings(path):
    kinds = ast.Module, ast.ClassDef, ast.FunctionDef
    tree = ast.parse(path.read_text("utf-8"))
    nodes = [node for node in ast.walk(tree) if isinstance(node, kinds)]
    nodes.sort(key=lambda node: getattr(node, "lineno", 0))
    return [ast.get_docstring(node) or "" for node in nodes]


def examples(path):
    """One list for each docstring."""
    return list(map(doctest.DocTestParser().get_examples, docstrings(path)))


def agrees(shown, printed):
    """A page leaves out a traceback's frames, and any error that led to it."""
    cause = r"Traceback.*\n(  .*\n)+.*\n\nDuring handling.*\n\n"
    frames = r"(?<=call last\):\n)(  .*\n)+"
    printed = re.sub(f"{cause}|{frames}", "", printed)
    return doctest.OutputChecker().check_output(
        shown, printed, doctest.ELLIPSIS
    )
