// Finds each cell's nearest source, then joins the sources across their borders, earliest year first.
use std::collections::VecDeque;

fn root(parent: &mut [usize], mut source: usize) -> usize {
    while parent[source] != source {
        parent[source] = parent[parent[source]];
        source = parent[source];
    }
    source
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let n = numbers[0];
    let mut nearest: Vec<Option<(u32, u16)>> = vec![None; n * n];
    let mut queue = VecDeque::new();
    for (source, point) in numbers[2..].chunks(2).enumerate() {
        nearest[(point[0] - 1) * n + point[1] - 1] = Some((source as u32, 0));
        queue.push_back((point[0] - 1, point[1] - 1));
    }
    let mut borders = vec![Vec::new(); 2 * n];
    while let Some((x, y)) = queue.pop_front() {
        let (source, distance) = nearest[x * n + y].unwrap();
        for (u, v) in [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))] {
            if u >= n || v >= n {
                continue;
            }
            match nearest[u * n + v] {
                None => {
                    nearest[u * n + v] = Some((source, distance + 1));
                    queue.push_back((u, v));
                }
                Some((other, far)) if other != source => borders[distance.max(far) as usize].push([source, other]),
                Some(_) => {}
            }
        }
    }
    let (mut parent, mut last): (Vec<usize>, _) = ((0..numbers[1]).collect(), 0);
    for (year, pairs) in borders.iter().enumerate() {
        for pair in pairs {
            let [a, b] = pair.map(|source| root(&mut parent, source as usize));
            if a != b {
                parent[a] = b;
                last = year;
            }
        }
    }
    println!("{last}");
}
