use fastrand::Rng;
use landbridge::{Dispersal, Graph, Importance};
use landbridge_reference as reference;

use crate::cases::*;

/// Chains, trees and dense graphs, with many ties, zeros, loops and double links.
fn random_graph(rng: &mut Rng, most_nodes: usize) -> reference::Graph {
    let nodes = rng.usize(1..=most_nodes);
    let weights: &[f64] = pick(rng, &[&[1.0][..], &[0.0, 1.0, 7.0], &[0.3, 50.0, 2e4]]);
    let lengths: &[f64] =
        pick(rng, &[&[1.0][..], &[0.0, 0.0, 1.0], &[1.0, 2.0, 3.0, 4.0], &[0.1, 0.2, 0.3, 90.0], &[]]);
    let reach = pick(rng, &[1, 2, 4, nodes]);
    let count = (nodes as f64 * pick(rng, &[0.7, 1.2, 2.0, 4.0])) as usize;
    let link = |rng: &mut Rng| {
        let one = rng.usize(..nodes);
        let length = if lengths.is_empty() { 5.0 * rng.f64() } else { pick(rng, lengths) };
        ([one, (one + rng.usize(1..=reach)) % nodes], length)
    };
    let links = (0..count).map(|_| link(rng)).collect();
    reference::Graph { weights: (0..nodes).map(|_| pick(rng, weights)).collect(), links }
}

fn engines(rng: &mut Rng, plain: &reference::Graph) -> [Graph; 2] {
    let first = execution(rng);
    [first, on_other_threads(rng, first)]
        .map(|execution| Graph::new(plain.weights.clone(), plain.links.iter().copied(), execution).unwrap())
}

#[track_caller]
fn compare(found: &Importance, plain: &reference::Graph, sum: impl Fn(&reference::Graph) -> f64) {
    let total = sum(plain);
    assert_close(found.total, total);
    let percent = |part: f64| if total > 0.0 { 100.0 * part / total } else { 0.0 };
    let assert_part =
        |found: f64, part: f64| assert!((found - percent(part)).abs() <= 1e-7, "{found} is not {}", percent(part));
    for (node, weight) in plain.weights.iter().enumerate() {
        assert_part(found.nodes[node], total - sum(&plain.without_node(node)));
        assert_part(found.intra[node], weight * weight);
        let mut weightless = plain.clone();
        weightless.weights[node] = 0.0;
        assert_part(found.flux[node], total - sum(&weightless) - weight * weight);
        assert_part(found.connector[node], sum(&weightless) - sum(&plain.without_node(node)));
    }
    for link in 0..plain.links.len() {
        assert_part(found.links[link], total - sum(&plain.without_link(link)));
    }
}

#[test]
fn importance_is_what_removing_and_recomputing_gives() {
    for_seeds(500, |rng| {
        let plain = random_graph(rng, 16);
        let [graph, on_other_threads] = engines(rng, &plain);
        let (distance, probability) = (pick(rng, &[0.2, 2.0, 30.0]), pick(rng, &[0.05, 0.5]));
        let dispersal = Dispersal::new(distance, probability).unwrap();
        let by_probability = graph.probability_importance(dispersal).unwrap();
        compare(&by_probability, &plain, |graph| graph.probability_sum(distance, probability));
        assert_eq!(on_other_threads.probability_importance(dispersal).unwrap(), by_probability);
        let by_hops = graph.hop_importance().unwrap();
        compare(&by_hops, &plain, reference::Graph::hop_sum);
        assert_eq!(on_other_threads.hop_importance().unwrap(), by_hops);

        let groups = plain.groups();
        assert_eq!(graph.groups().unwrap().into_iter().max(), Some(groups as u32));
        let critical = graph.critical().unwrap();
        for (node, &is_critical) in critical.nodes.iter().enumerate() {
            assert_eq!(is_critical, plain.without_node(node).groups() > groups);
        }
        for (link, &is_critical) in critical.links.iter().enumerate() {
            assert_eq!(is_critical, plain.without_link(link).groups() > groups);
        }
    });
}

#[test]
fn sums_hold_past_one_word_of_sources() {
    for_seeds(60, |rng| {
        let plain = random_graph(rng, 150);
        let dispersal = Dispersal::new(2.0, 0.5).unwrap();
        let sums = |graph: &Graph| {
            let of_importance = graph.probability_importance(dispersal).unwrap();
            (graph.hop_sum().unwrap(), graph.probability_sum(dispersal).unwrap(), of_importance)
        };
        let [found, on_other_threads] = engines(rng, &plain).each_ref().map(sums);
        assert_close(found.0, plain.hop_sum());
        assert_close(found.1, plain.probability_sum(2.0, 0.5));
        assert_close(found.2.total, found.1);
        assert_eq!(found, on_other_threads);
    });
}
