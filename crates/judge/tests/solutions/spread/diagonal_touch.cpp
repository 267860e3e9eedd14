// Merges sources that meet at a corner.
// Expect: WA at size 2
#include <cstdio>
#include <vector>

const int DX[] = {0, 1, 0, -1, 1, 1, -1, -1}, DY[] = {1, 0, -1, 0, 1, -1, 1, -1};
int n, groups, owner[2002][2002], parent[100001];

int root(int a) { return parent[a] == a ? a : parent[a] = root(parent[a]); }

void merge(int a, int b) {
    a = root(a), b = root(b);
    if (a == b) return;
    parent[a] = b;
    groups--;
}

int main() {
    scanf("%d %d", &n, &groups);
    std::vector<std::pair<int, int>> front, next;
    for (int i = 1, x, y; i <= groups; i++) {
        scanf("%d %d", &x, &y);
        owner[x][y] = parent[i] = i;
        front.push_back({x, y});
    }
    int year = 0;
    while (true) {
        for (auto [x, y] : front)
            for (int d = 0; d < 8; d++)
                if (int other = owner[x + DX[d]][y + DY[d]]) merge(owner[x][y], other);
        if (groups == 1) break;
        for (auto [x, y] : front)
            for (int d = 0; d < 4; d++) {
                int u = x + DX[d], v = y + DY[d];
                if (u < 1 || v < 1 || u > n || v > n || owner[u][v]) continue;
                owner[u][v] = owner[x][y];
                next.push_back({u, v});
            }
        front.swap(next);
        next.clear();
        year++;
    }
    printf("%d\n", year);
}
