"""Times glum's gamma GLM, coefficients only. Arguments: a CSV file, the response and its terms."""
import json
import statistics
import sys
import time

import pandas
from glum import GeneralizedLinearRegressor

path, response, terms = sys.argv[1], sys.argv[2], sys.argv[3].split(" + ")
rows = pandas.read_csv(path)[[response, *terms]].dropna()
x, y = rows[terms].to_numpy(), rows[response].to_numpy()
times = []
for _ in range(10):
    start = time.process_time()
    GeneralizedLinearRegressor(family="gamma", link="log", alpha=0).fit(x, y)
    times.append(1000 * (time.process_time() - start))
print(json.dumps({"ms": statistics.median(times[1:])}))
