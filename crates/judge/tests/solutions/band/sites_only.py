# Looks only at the heights of the sites.
# Expect: WA at size 3
n = int(input())
letters = "".join(input().strip() for _ in range(n))
heights = [int(word) for _ in range(n) for word in input().split()]
sites = [heights[cell] for cell in range(n * n) if letters[cell] != "."]
print(max(sites) - min(sites))
