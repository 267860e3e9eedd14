// Keeps the sum in 16 bits.
// Expect: WA
#include <cstdio>
#include <cstdlib>
#include <cstring>

const int DR[] = {0, 1, 0, -1}, DC[] = {1, 0, -1, 0};
int n, low, high, people[50][50], before[50][50], queue[2500];
bool seen[50][50];

bool pool(int row, int col) {
    int size = 0;
    short sum = 0;
    queue[size++] = row * 50 + col;
    seen[row][col] = true;
    for (int head = 0; head < size; head++) {
        int r = queue[head] / 50, c = queue[head] % 50;
        sum += before[r][c];
        for (int d = 0; d < 4; d++) {
            int y = r + DR[d], x = c + DC[d];
            if (y < 0 || x < 0 || y >= n || x >= n || seen[y][x]) continue;
            int gap = abs(before[r][c] - before[y][x]);
            if (gap < low || gap > high) continue;
            seen[y][x] = true;
            queue[size++] = y * 50 + x;
        }
    }
    for (int i = 0; i < size; i++) people[queue[i] / 50][queue[i] % 50] = sum / size;
    return size > 1;
}

int main() {
    scanf("%d %d %d", &n, &low, &high);
    for (int i = 0; i < n * n; i++) scanf("%d", &people[i / n][i % n]);
    int rounds = 0;
    while (true) {
        memset(seen, 0, sizeof seen);
        memcpy(before, people, sizeof people);
        int moved = 0;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++)
                if (!seen[r][c]) moved += pool(r, c);
        if (!moved) break;
        rounds++;
    }
    printf("%d\n", rounds);
}
