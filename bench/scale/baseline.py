"""Times the baseline's vectorising and average linkage: baseline.py TOOLS_FOLDER FILE.jsonl"""
import json
import sys
import time

sys.path.insert(0, sys.argv[1])
from baseline_topics import cut, load, tree

BEST_THRESHOLD = 0.065

texts, _ = load(sys.argv[2])
start = time.perf_counter()
groups = cut(tree(texts), BEST_THRESHOLD)
seconds = time.perf_counter() - start
print(json.dumps({"seconds": seconds, "groups": groups.tolist()}))
