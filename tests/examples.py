"""A module's examples, from its top to its bottom."""

import ast
import doctest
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
