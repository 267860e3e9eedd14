# Waits for the two farthest sources to meet directly.
# Expect: WA at size 2
n, k = map(int, input().split())
points = [tuple(map(int, input().split())) for _ in range(k)]
print(max(abs(x - u) + abs(y - v) for u, v in points for x, y in points) // 2)
