"""A model is saved, loaded, matched to a new file's columns and exported here.

It may import: the chapter, `beyond`, the shared modules of `tools`, and
`reading`, whose layout and labels a saved model keeps.
"""
