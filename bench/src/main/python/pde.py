"""Corrected surrogates beside the surrogate alone and plain simulation, on SCaSML's published problems."""
import re

import numpy as np

import contest

CASES = ["lcd:10", "lcd:60", "burgers:20", "burgers:80", "hjb:100", "hjb:160", "reaction:100", "reaction:160"]
# Relative L2 errors of the full-history variant with a PINN, from the logs that Fan, Sun, Yang and Lu publish.
PUBLISHED = dict(zip(CASES, [0.0272, 0.136, 0.00402, 0.0564, 0.0554, 0.0986, 0.00926, 0.0322]))
POINTS = 1200


def control_values(form, points):
    """u = -ln E[2 / (1 + Y'QY)] for Y normal round x. As 1/a is the integral of exp(-sa), it is one of Gaussian means."""
    values, vectors = np.linalg.eigh(form)
    squares = (points[:, 1:] @ vectors) ** 2
    step = 0.05
    mean = 0
    for s in np.exp(np.arange(-45, 5, step)):
        widths = 1 + 4 * s * (1 - points[:, :1]) * values
        mean = mean + 2 * step * s * np.exp(-s - np.sum(np.log(widths) / 2 + s * values * squares / widths, axis=1))
    return -np.log(mean)


def prepare(folder, case, count=POINTS):
    """The arguments of a problem with uniform points. Its HJB is the published one, with random coefficients."""
    name, dimension = case.split(":")[0], int(case.split(":")[1])
    random = np.random.default_rng(dimension)
    text = re.sub(r"dimension: \d+", f"dimension: {dimension}", (contest.ROOT / f"examples/pde/{name}.yaml").read_text())
    text += "" if "domain" in text else "domain: {ball: 1}\n"
    places = random.uniform(-0.5, 0.5, (count, dimension))
    if "ball" in text:
        places = random.standard_normal((count, dimension))
        places *= random.random((count, 1)) ** (1 / dimension) / np.linalg.norm(places, axis=1, keepdims=True)
    points = np.c_[random.uniform(0, float(re.search(r"horizon: (\S+)", text)[1]), count), places]
    np.save(folder / "points.npy", points)
    arguments = [folder / "problem.yaml", folder / "points.npy"]
    if name == "hjb":
        a, b = random.uniform(0.5, 1.5, (2, dimension - 1)).round(4)
        text = text.replace("sumsq_x", "+".join(f"{a[i]}*(x{i + 1}-x{i + 2})^2+{b[i]}*x{i + 2}^2" for i in range(len(a))))
        steps = np.diff(np.eye(dimension), axis=0)
        np.save(folder / "truth.npy", control_values(steps.T * a @ steps + np.diag(np.r_[0, b]), points))
        arguments += ["--truth", folder / "truth.npy"]
    (folder / "problem.yaml").write_text(text)
    return arguments


def solve(*arguments):
    """Plain simulation may diverge, which is a result too."""
    report, _, _ = contest.run([contest.ROOT / "residua", "pde", *arguments, "--json"], allowed=(0, 3))
    return report["values"], report["seconds"]["solve"][0], report["status"]


def cell(values, seconds, status):
    return f"{values['relative_error']:.1e} in {seconds:.1f} s" + (", diverged" if status == "diverged" else "")


def table(folder, cases):
    """Cases are NAME:DIMENSION. Plain simulation runs with the published shape, and then for as long as the whole method."""
    contest.heading("Problem", "Surrogate", "Corrected", "Plain, n = 2, M = 10", "Plain, equal time", "Published SCaSML")
    for case in cases or CASES:
        problem = prepare(folder, case)
        alone = solve(*problem, "--method", "surrogate")
        corrected = solve(*problem)
        plain = solve(*problem, "--method", "simulation", "--set", "levels=2", "--set", "base=10", "--set", "runs=1")
        samples = 4000
        for _ in range(3):
            equal = solve(*problem, "--method", "simulation", "--samples", samples)
            if 0.9 < equal[1] / corrected[1] < 1.3:
                break
            samples = max(1000, int(1.1 * samples * corrected[1] / equal[1]))
        contest.row(case.replace(":", ", d = "), *(cell(*each) for each in (alone, corrected, plain, equal)),
                    PUBLISHED.get(case, ""))


TRAINING = {"pinn": lambda budget: [f"surrogate.steps={budget}"],
            "random-features": lambda budget: [f"surrogate.features={8 * budget}", f"surrogate.points={512 * budget}"]}


def slopes(folder, cases):
    """Cases are surrogates. A budget of B gives 1000 B samples, and B steps or 8 B random features with 64 points each."""
    contest.heading("Surrogate", "Method", "Errors at budgets of 1, 2, 4, 8, 16, 32", "Slope")
    budgets = 2 ** np.arange(6)
    problem = prepare(folder, "burgers:20", 200)
    for case in cases or TRAINING:
        errors = np.zeros((3, len(budgets)))
        for seed in range(3):
            for k, budget in enumerate(budgets):
                common = [*problem, "--seed", seed, "--samples", 1000 * budget]
                both = solve(*common, "--surrogate", case, *(f"--set={each}" for each in TRAINING[case](budget)))[0]
                plain = solve(*common, "--method", "simulation")[0]
                errors[:, k] += np.log([both["surrogate_error"], plain["relative_error"], both["relative_error"]]) / 3
        for method, logarithms in zip(["surrogate", "simulation", "scasml"], errors):
            contest.row(case, method, ", ".join(f"{error:.1e}" for error in np.exp(logarithms)),
                        f"{np.polyfit(np.log(budgets), logarithms, 1)[0]:.2f}")
