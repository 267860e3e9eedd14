# Adds up the height differences along a path.
# Expect: WA at size 2
from heapq import heappop, heappush

n = int(input())
letters = "".join(input().strip() for _ in range(n))
heights = [int(word) for _ in range(n) for word in input().split()]
effort, heap = {}, [(0, letters.index("P"))]
while heap:
    total, cell = heappop(heap)
    if cell not in effort:
        effort[cell] = total
        r, c = divmod(cell, n)
        for y in range(max(r - 1, 0), min(r + 2, n)):
            for x in range(max(c - 1, 0), min(c + 2, n)):
                heappush(heap, (total + abs(heights[cell] - heights[y * n + x]), y * n + x))
print(max(effort[cell] for cell in effort if letters[cell] == "K"))
