"""The command line: flags → options → samples → one run → a report.

`flags` is the only module that knows argparse; it makes one `Options`.
Each command has a module of its own name, with a `main(options)`.

It may import: all of the package but `cli`.
"""
