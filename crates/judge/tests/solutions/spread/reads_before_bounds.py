# Reads a neighbour before checking the bounds of a 2,000 by 2,000 array.
# Expect: RE
n, groups = map(int, input().split())
front = [tuple(int(word) - 1 for word in input().split()) for _ in range(groups)]
owner = [[0] * 2000 for _ in range(min(n + 1, 2000))]
for source, (x, y) in enumerate(front, 1):
    owner[x][y] = source
parent = list(range(groups + 1))


def root(a):
    while parent[a] != a:
        parent[a] = parent[parent[a]]
        a = parent[a]
    return a


def near(x, y):
    cells = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return [(u, v) for u, v in cells if owner[u][v] >= 0 and 0 <= u < n and 0 <= v < n]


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
