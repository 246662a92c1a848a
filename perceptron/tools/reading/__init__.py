"""A file becomes samples here: text, then a table, then numbers and labels.

It may import: the chapter, `beyond`, and the shared modules of `tools`.
"""
