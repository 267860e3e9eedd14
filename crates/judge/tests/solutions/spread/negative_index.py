# Checks only the upper bounds, so Python's index -1 wraps round the map.
# Expect: WA at size 3
n, groups = map(int, input().split())
front = [tuple(int(word) - 1 for word in input().split()) for _ in range(groups)]
owner = [[0] * n for _ in range(n)]
for source, (x, y) in enumerate(front, 1):
    owner[x][y] = source
parent = list(range(groups + 1))


def root(a):
    while parent[a] != a:
        parent[a] = parent[parent[a]]
        a = parent[a]
    return a


def near(x, y):
    return [(u, v) for u, v in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] if -n <= u < n and -n <= v < n]


year = 0
while True:
    for x, y in front:
        for u, v in near(x, y):
            a, b = root(owner[x][y]), root(owner[u][v])
            if b and a != b:
                parent[a] = b
                groups -= 1
    if groups == 1:
        break
    grown = []
    for x, y in front:
        for u, v in near(x, y):
            if not owner[u][v]:
                owner[u][v] = owner[x][y]
                grown.append((u, v))
    front = grown
    year += 1
print(year)
