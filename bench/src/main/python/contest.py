"""Runs one contender in a process of its own, and measures it."""
import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import scipy.sparse

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[3]

# A child's peak memory starts at its parent's, so a small process stands between this one and the contender.
MEASURE = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], capture_output=True, text=True)
seconds = time.perf_counter() - start
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps([done.returncode, done.stdout, done.stderr, seconds, peak]))
"""


@dataclass
class Entry:
    """`warm` is the best of the repeats; `cold` and `peak` are of a whole process that works once."""
    warm: float
    cold: float
    peak: int
    answer: np.ndarray
    report: dict


def run(command, allowed=(0,)):
    wrapped = subprocess.run([sys.executable, "-c", MEASURE, *map(str, command)], capture_output=True, check=True)
    status, output, errors, seconds, peak = json.loads(wrapped.stdout)
    if status not in allowed:
        sys.exit(f"{' '.join(map(str, command))} ended with status {status}:\n{output}{errors}")
    return json.loads(output.splitlines()[-1]), seconds, peak


def save(folder, a):
    if scipy.sparse.issparse(a):
        scipy.sparse.save_npz(folder / "a.npz", a, compressed=False)
        return folder / "a.npz"
    np.save(folder / "a.npy", a)
    return folder / "a.npy"


def enter(command_for, repeats, output="x"):
    with tempfile.TemporaryDirectory() as folder:
        answer = Path(folder) / f"{output}.npy"
        _, cold, peak = run(command_for(1, answer))
        printed, _, _ = run(command_for(repeats, answer))
        report = printed if isinstance(printed, dict) else {"seconds": {"solve": printed}}
        return Entry(min(report["seconds"]["solve"]), cold, peak, np.load(answer), report)


def command_line(repeats, output, *arguments):
    return enter(lambda count, answer: [ROOT / "residua", *arguments, "--json", "--repeat", count, "--out", answer.parent],
                 repeats, output)


def java(job, repeats, *arguments):
    return enter(lambda count, answer: [ROOT / "bench/java", "dev.residua.bench.Contender", job, count, answer, *arguments],
                 repeats)


def native(job, repeats, *arguments):
    return enter(lambda count, answer: [sys.executable, HERE / "peers.py", job, count, answer, *arguments], repeats)


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def standings(label, ours, peers, error):
    """A row for Residua and one for each peer, with the error of each answer."""
    def cells(entry):
        return duration(entry.cold), f"{entry.peak / 1e6:.0f} MB", f"{error(entry.answer):.0e}"

    row(label, f"Residua ({ours.report['details']['solver']}, {ours.report['passes']} passes)", duration(ours.warm), "",
        *cells(ours))
    for name, entry in peers.items():
        row("", name, duration(entry.warm), f"{entry.warm / ours.warm:.1f}x", *cells(entry))


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))
