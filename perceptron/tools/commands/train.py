"""`perceptron train`."""

from perceptron.tools._driver import Driver
from perceptron.tools._files import write_whole
from perceptron.tools._numbers import to_json
from perceptron.tools.commands import console
from perceptron.tools.commands.options import Options
from perceptron.tools.commands.outputs import check_outputs
from perceptron.tools.commands.problem import Problem
from perceptron.tools.commands.report import Report
from perceptron.tools.commands.trace import Trace
from perceptron.tools.drawing.recording import Recording
from perceptron.tools.drawing.sampling import History
from perceptron.tools.models import modelfile
from perceptron.tools.pictures import plot

__all__: list[str] = []

PROGRESS = "epoch {:,}, {:,} updates (Ctrl-C stops and reports)"


def main(options: Options) -> int:
    check_outputs(options)
    samples = options.source.samples(console.note)
    problem = Problem(samples.data, options)
    driver = Driver(problem.plan(), options.form, options.keep, options.mean)
    trace = Trace(driver, problem.in_file_units) if options.trace else None
    recording = Recording(driver) if options.replay else None
    history = History(driver) if options.plot else None
    run(driver)
    report = Report(samples, problem, driver)
    names, labels = samples.layout.names, samples.labels.pair
    if options.save:
        saved = modelfile.Saved.of(report.model, options.arithmetic, samples)
        write_whole(options.save, modelfile.dumps(saved))
    if options.json:
        extra = {"trace": trace.as_json()} if trace else {}
        console.say(to_json(report.as_json() | extra))
    else:
        table = ["", *trace.lines()] if trace else []
        console.say(samples.describe(), *table, "", *report.lines())
    if options.plot and history:
        models = [(t, problem.in_file_units(f)) for t, f in history.items()]
        plot(
            report.data,
            report.model,
            alpha=driver.alpha,
            history=models,
            names=names,
            labels=labels,
            caption=report.caption(),
        ).save(options.plot)
    if options.replay and recording:
        page = recording.page(names, labels, replay_caption(options))
        write_whole(options.replay, page)
    return 130 if driver.stopped else 0


def run(driver: Driver) -> None:
    """Run with progress shown, until the end or Ctrl-C."""
    plan = driver.plan
    with console.catching_interrupt() as pressed, console.progress() as show:

        def should_stop() -> bool:
            show(PROGRESS, plan.epoch, plan.k)
            return bool(pressed)

        driver.run(should_stop)


def replay_caption(options: Options) -> str:
    parts = ["All is in standardized units."] if options.standardize else []
    if options.keep != "last":
        parts.append("These are the running weights, not those kept.")
    return " ".join(parts)
