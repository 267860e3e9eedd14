# Takes the end of a row for a neighbour of the next row's start.
# Expect: WA at size 3
n = int(input())
letters = [input().strip() for _ in range(n)]
heights = [list(map(int, input().split())) for _ in range(n)]
stride = n
bits, office, sites = {}, 0, 0
for r in range(n):
    for c in range(n):
        bit = 1 << (r * stride + c)
        bits[heights[r][c]] = bits.get(heights[r][c], 0) | bit
        office |= bit * (letters[r][c] == "P")
        sites |= bit * (letters[r][c] != ".")


def connects(allowed):
    if sites & ~allowed:
        return False
    reached, before = office, 0
    while reached != before and sites & ~reached:
        before = reached
        wide = reached | reached << 1 | reached >> 1
        reached = (wide | wide << stride | wide >> stride) & allowed
    return not sites & ~reached


levels = sorted(bits)
best, low, allowed = 10**6, 0, 0
for high in levels:
    allowed |= bits[high]
    while connects(allowed):
        best = min(best, high - levels[low])
        allowed ^= bits[levels[low]]
        low += 1
print(best)
