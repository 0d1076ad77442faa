"""Blind readings: can someone who has only the list of names tell what a character is doing?

    reading.py MIEN TEST SEED SHEET.png    draws 48 numbered stills, and prints the choices
    reading.py MIEN TEST SEED < ANSWERS    scores 48 names, one a line
"""
import random
import subprocess
import sys
import tempfile

STILLS = 48
CORE_STATES = 8
# Each has its setting, size and faces.
TESTS = {
    "core-cute": ("state", 24, ["cute"]),
    "core-quiet": ("state", 24, ["eyes", "line"]),
    "emotions-cute": ("emotion", 48, ["cute"]),
    "emotions-quiet": ("emotion", 48, ["eyes", "line"]),
    "states-cute": ("state", 64, ["cute"]),
}


def list_names(mien, kind):
    return subprocess.check_output([mien, "list", kind], text=True).split()


def choices(mien, test):
    names = [name for name in list_names(mien, TESTS[test][0] + "s") if name != "neutral"]
    return names[:CORE_STATES] if test.startswith("core") else names


def deal(mien, test, seed):
    """Repeats are allowed, so that no answer follows from the others."""
    draw = random.Random(f"{test} {seed}")
    pools = {
        TESTS[test][0]: choices(mien, test),
        "shape": list_names(mien, "shapes"),
        "color": list_names(mien, "colors"),
        "face": TESTS[test][2],
        "key": [f"agent-{number}" for number in range(1000)],
    }
    return [{option: draw.choice(pool) for option, pool in pools.items()} for _ in range(STILLS)]


def draw_sheet(mien, stills, size, path):
    """The real pixels are enlarged, and nothing is added to them."""
    with tempfile.TemporaryDirectory() as folder:
        cells = []
        for number, options in enumerate(stills, 1):
            cell = f"{folder}/{number}.png"
            settings = {"badge": "never", "background": "white", "size": size, **options}
            flags = [f"--{option}={value}" for option, value in settings.items()]
            subprocess.run([mien, "render", *flags, "-o", cell], check=True)
            cells += ["-label", str(number), cell]
        side = size * (144 // size)
        subprocess.run(["montage", "-filter", "point", "-font", "DejaVu-Sans", "-pointsize", "16",
                        *cells, "-tile", "8x", "-geometry", f"{side}x{side}+12+6", path],
                       check=True)


def score(stills, setting, answers):
    if len(answers) != len(stills):
        sys.exit(f"expected {len(stills)} answers, not {len(answers)}")
    misses = [(still, answer) for still, answer in zip(stills, answers) if still[setting] != answer]
    for still, answer in misses:
        look = "{color} {shape}, {face}, {key}".format(**still)
        print(f"{still[setting]} read as {answer}: {look}")
    print(f"{len(stills) - len(misses)} of {len(stills)}")


def main(mien, test, seed, sheet=None):
    setting, size, _ = TESTS[test]
    stills = deal(mien, test, seed)
    if sheet:
        draw_sheet(mien, stills, size, sheet)
        print(" ".join(choices(mien, test)))
    else:
        score(stills, setting, sys.stdin.read().split())


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5) or sys.argv[2] not in TESTS:
        sys.exit(__doc__ + "\nTEST is one of: " + " ".join(TESTS))
    main(*sys.argv[1:])
