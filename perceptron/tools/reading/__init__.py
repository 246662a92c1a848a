"""A file becomes samples here, in stages. `docs/files.md` has the rules.

| Stage | Module |
|---|---|
| lines | `text` |
| cells | by format: `delimited`, `arff`, `libsvm`, `markdown`, `points` |
| header | `table` and `header` |
| columns | `columns` |
| samples | `values`, `labels` and `samples` |

It may import: the chapter, `beyond`, and the shared modules of `tools`.
"""
