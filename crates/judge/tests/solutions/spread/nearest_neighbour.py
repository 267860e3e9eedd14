# Waits until each source meets its nearest, not until all are one.
# Expect: WA
n, k = map(int, input().split())
points = [tuple(map(int, input().split())) for _ in range(k)]
print(max(min(abs(x - u) + abs(y - v) for u, v in points if (u, v) != (x, y)) for x, y in points) // 2)
