from functools import partial

import pytest

from docs.porting import mpy
from tests.ports import board
from tests.ports.compilers import build, on_chip, output

CHECKED = "-fsanitize=undefined", "-fno-sanitize-recover"


@pytest.fixture
def gcc(need, write):
    """Compiles a C program, and gives the lines that it prints."""

    def gcc(source, flags=CHECKED, name="main.c"):
        compiler = need("g++" if name.endswith("pp") else "gcc")
        program = build(compiler, write(source, name), flags)
        return output(program).stdout.decode().splitlines()

    return gcc


@pytest.fixture
def avr(need, write):
    """The same, on a simulated ATmega328P."""
    need("avr-gcc"), need("simavr")
    return lambda source, flags=(): on_chip(write(source, "main.c"), flags)


@pytest.fixture(params=["gcc", "avr"])
def machine(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["micropython", "micropython1.19.1"])
def micropython(need, request):
    """Runs a program on the newest MicroPython, and then on the oldest."""
    return partial(board.run, program=need(request.param))


@pytest.fixture(scope="session")
def compiled(need, tmp_path_factory):
    need("mpy-cross")
    folder = tmp_path_factory.mktemp("mpy")
    mpy.build(folder)
    mpy.build_small(folder / "small")
    return folder
