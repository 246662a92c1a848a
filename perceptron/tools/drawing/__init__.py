"""Samples and runs become SVG and HTML here. Nothing here reads user files.

It may import: the chapter, `beyond`, and the shared modules of `tools`.
"""
