"""Times ted.py from its two files to the table of 24 covariates, without Python's start-up or the writing of the table."""
import json
import statistics
import sys
import time

sys.dont_write_bytecode = True
import ted


def run(messages, orderbook):
    begun = time.perf_counter()
    msg, book = ted.read(messages, orderbook)
    t, spread = ted.spread_path(msg, book, 100)
    found, _ = ted.analyse(t, spread, ted.nanos("34260"), min(ted.nanos("57540"), int(t[-1])))
    table = ted.covariates(msg, book, found, t, spread, msg["t"][msg["type"] <= ted.HIDDEN].to_numpy())
    return 1000 * (time.perf_counter() - begun), len(table)


runs = [run(*sys.argv[1:3]) for _ in range(int(sys.argv[3]))]
print(json.dumps({"ms": statistics.median(ms for ms, _ in runs), "episodes": runs[0][1]}))
