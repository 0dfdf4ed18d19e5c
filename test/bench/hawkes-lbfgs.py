"""A one-dimensional Hawkes fit with free decay: SciPy's L-BFGS-B on a Numba likelihood with its gradient."""
import json
import sys
import time

import numpy as np
from numba import njit
from scipy.optimize import minimize


@njit(fastmath=True)
def loss(parameters, gaps, duration):
    """The mean negative log-likelihood and its gradient in (baseline, alpha, ln beta)."""
    baseline, alpha, beta = parameters[0], parameters[1], np.exp(parameters[2])
    x = slope = value = by_baseline = by_alpha = by_beta = 0.0
    for gap in gaps:
        factor = np.exp(-beta * gap)
        slope = factor * (slope - beta * gap * x)
        x *= factor
        intensity = baseline + alpha * x
        inverse = 1 / intensity
        value += np.log(intensity)
        by_baseline += inverse
        by_alpha += x * inverse
        by_beta += alpha * slope * inverse
        x += beta
        slope += beta
    area = len(gaps) - x / beta
    value -= baseline * duration + alpha * area
    gradient = np.array([by_baseline - duration, by_alpha - area, by_beta + alpha * (slope - x) / beta])
    return -value / len(gaps), -gradient / len(gaps)


def fit(gaps):
    duration = gaps.sum()
    rate = len(gaps) / duration
    start = np.array([rate / 2, 0.5, np.log(rate)])
    bounds = [(1e-9, None), (0, None), (None, None)]
    return minimize(loss, start, args=(gaps, duration), jac=True, method="L-BFGS-B", bounds=bounds)


results = []
for path in sys.argv[1:]:
    gaps = np.fromfile(path)
    fit(gaps)
    times = []
    for _ in range(9):
        began = time.process_time()
        found = fit(gaps)
        times.append(1000 * (time.process_time() - began))
    results.append({"ms": float(np.median(times)), "logLikelihood": -found.fun * len(gaps), "evaluations": found.nfev})
print(json.dumps(results))
