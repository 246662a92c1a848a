"""`perceptron export`."""

from perceptron.tools.commands.console import note, say
from perceptron.tools.commands.options import Options
from perceptron.tools.models import export, modelfile

__all__: list[str] = []


def main(options: Options) -> int:
    saved = modelfile.load(options.model)
    predictor = export.prepare(saved, options.to, options.scale)
    write = export.to_c if options.to == "c" else export.to_python
    say(write(saved, predictor))
    if predictor.warning:
        note(predictor.warning)
    return 0
