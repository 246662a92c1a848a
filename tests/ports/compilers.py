"""C programs, compiled beside `machine.h`, and what they print."""

import re
import subprocess

from tests.ports import board

STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
INCLUDE = "-I", board.ROOT / "tests" / "ports", "-I", board.KIT
CHIP = "-Os", "-mmcu=atmega328p"


class Failed(Exception):
    pass


def output(*words):
    done = subprocess.run(words, capture_output=True, timeout=30)
    if done.returncode:
        raise Failed(done.stderr.decode())
    return done


def build(compiler, path, flags):
    """A .cpp file is Arduino's C++, and any other is C99."""
    standard = "-std=gnu++11" if path.suffix == ".cpp" else "-std=c99"
    program = path.with_suffix(".elf")
    output(compiler, standard, *STRICT, *flags, *INCLUDE, path, "-o", program)
    return program


def on_chip(path, flags=()):
    program = build("avr-gcc", path, [*CHIP, *flags])
    done = output("simavr", "-m", "atmega328p", "-f", "16000000", program)
    # The UART comes in green, with a dot for each control character.
    return re.findall(r"\x1b\[32m(.*?)\.+\n", done.stderr.decode())


def sizes(program):
    """The bytes of flash, and of RAM apart from the stack."""
    line = output("avr-size", program).stdout.decode().splitlines()[1]
    text, data, bss = map(int, line.split()[:3])
    return text + data, data + bss
