# Floods by recursion within Python's default depth.
# Expect: RE
n, low, high = map(int, input().split())
people = [int(word) for _ in range(n) for word in input().split()]
steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]
near = [
    [(r + y) * n + c + x for y, x in steps if 0 <= r + y < n and 0 <= c + x < n] for r in range(n) for c in range(n)
]


def flood(cell, region):
    for other in near[cell]:
        if other not in seen and low <= abs(people[cell] - people[other]) <= high:
            seen.add(other)
            region.append(other)
            flood(other, region)


rounds, starts = 0, range(n * n)
while True:
    seen, regions = set(), []
    for start in starts:
        if start in seen:
            continue
        seen.add(start)
        region = [start]
        flood(start, region)
        if len(region) > 1:
            regions.append((region, sum(people[cell] for cell in region) // len(region)))
    if not regions:
        break
    for region, mean in regions:
        for cell in region:
            people[cell] = mean
    starts = [cell for region, _ in regions for cell in region]
    rounds += 1
print(rounds)
