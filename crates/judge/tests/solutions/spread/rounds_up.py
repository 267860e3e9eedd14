# Rounds half the longest link up.
# Expect: WA at size 2
import sys
from bisect import bisect_left

n, k = map(int, input().split())
points = [tuple(map(int, sys.stdin.readline().split())) for _ in range(k)]
links = []
for turn in range(4):
    keys, waiting = [], []
    for i in sorted(range(k), key=lambda i: sum(points[i])):
        x, y = points[i]
        first = last = bisect_left(keys, -y)
        while last < len(keys):
            u, v = points[waiting[last]]
            if y - v > x - u:
                break
            links.append((x - u + y - v, i, waiting[last]))
            last += 1
        keys[first:last], waiting[first:last] = [-y], [i]
    points = [(-x, y) if turn % 2 else (y, x) for x, y in points]
parent = list(range(k))


def root(a):
    while parent[a] != a:
        parent[a] = parent[parent[a]]
        a = parent[a]
    return a


longest = 0
for length, a, b in sorted(links, key=lambda link: link[0]):
    if root(a) != root(b):
        parent[root(a)] = root(b)
        longest = length
print((longest + 1) // 2)
