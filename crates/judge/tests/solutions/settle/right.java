// Floods by recursion, under a class name that is not the file's.
import java.util.*;

public class Migration {
    static int n, low, high;
    static int[] people;
    static boolean[] seen;

    static void flood(int cell, List<Integer> region) {
        seen[cell] = true;
        region.add(cell);
        for (int other : new int[] {cell - n, cell + n, cell % n > 0 ? cell - 1 : -1, cell % n < n - 1 ? cell + 1 : -1}) {
            if (other < 0 || other >= n * n || seen[other]) continue;
            int gap = Math.abs(people[cell] - people[other]);
            if (low <= gap && gap <= high) flood(other, region);
        }
    }

    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        low = in.nextInt();
        high = in.nextInt();
        people = new int[n * n];
        for (int cell = 0; cell < n * n; cell++) people[cell] = in.nextInt();
        int rounds = -1;
        for (boolean moved = true; moved; rounds++) {
            moved = false;
            seen = new boolean[n * n];
            for (int cell = 0; cell < n * n; cell++) {
                if (seen[cell]) continue;
                List<Integer> region = new ArrayList<>();
                flood(cell, region);
                int sum = 0;
                for (int member : region) sum += people[member];
                for (int member : region) people[member] = sum / region.size();
                moved |= region.size() > 1;
            }
        }
        System.out.println(rounds);
    }
}
