//! The algorithms against brute force, on small random graphs whose start is node 0.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const NODES: u32 = 8;

fn edges(most: usize) -> impl Strategy<Value = Vec<(u32, u32)>> {
    vec((0..NODES, 0..NODES), 0..=most)
}

fn digraph(edges: Vec<(u32, u32)>) -> Digraph {
    Digraph::new(NODES as usize, edges)
}

/// By relaxing every edge as often as there are nodes.
fn distances(digraph: &Digraph) -> Vec<Option<usize>> {
    let mut distances = vec![None; NODES as usize];
    distances[0] = Some(0);
    for _ in 0..NODES {
        for &(from, to) in &digraph.edges {
            let through = distances[from as usize].map(|distance| distance + 1);
            distances[to as usize] = distances[to as usize].into_iter().chain(through).min();
        }
    }
    distances
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_dominator_is_a_node_whose_removal_frees(edges in edges(20)) {
        let digraph = digraph(edges);
        let tree = Dominators::new(&digraph, 0);
        let reached = digraph.reachable(0, |_| true);
        let mut counts = vec![1; NODES as usize];
        tree.accumulate(&mut counts);
        for above in (1..NODES).filter(|&node| reached[node as usize]) {
            let without = digraph.reachable(0, |edge| digraph.target(edge) != above);
            let freed = |node: u32| reached[node as usize] && !without[node as usize];
            for below in 0..NODES {
                prop_assert_eq!(tree.dominates(above, below), freed(below));
            }
            prop_assert_eq!(counts[above as usize], (0..NODES).filter(|&node| freed(node)).count());
        }
    }

    #[test]
    fn an_only_entry_is_an_edge_whose_removal_frees(edges in edges(16)) {
        let digraph = digraph(edges);
        let tree = Dominators::new(&digraph, 0);
        for node in (1..NODES).filter(|&node| tree.parent(node).is_some()) {
            let frees = |&cut: &u32| !digraph.reachable(0, |edge| edge != cut)[node as usize];
            prop_assert_eq!(tree.only_entry(&digraph, node), digraph.entering(node).iter().copied().find(frees));
        }
    }

    #[test]
    fn a_min_cut_is_smallest_and_nearest_the_goals(
        edges in edges(11),
        more in vec((0..3u32, 1..NODES), 3),
        cuttable in vec(prop::bool::weighted(0.8), 14),
        goals in vec(1..NODES, 1..4),
    ) {
        let digraph = digraph(edges.into_iter().chain(more).take(11).collect());
        let is_goal: Vec<bool> = (0..NODES).map(|node| goals.contains(&node)).collect();
        let left_by = |set: u32| digraph.reachable(0, |edge| set & (1 << edge) == 0);
        let allowed = (0..digraph.edge_count()).filter(|&edge| cuttable[edge]).map(|edge| 1 << edge).sum::<u32>();
        let parts = |set: u32| set & !allowed == 0 && goals.iter().all(|&goal| !left_by(set)[goal as usize]);
        let sets: Vec<u32> = (0..=allowed).filter(|&set| parts(set)).collect();

        let found = min_cut(&digraph, 0, &is_goal, &cuttable).map(|cut| cut.iter().map(|edge| 1 << edge).sum::<u32>());
        prop_assert_eq!(found.map(u32::count_ones), sets.iter().map(|set| set.count_ones()).min());
        if let Some(found) = found {
            prop_assert!(parts(found));
            for &other in sets.iter().filter(|set| set.count_ones() == found.count_ones()) {
                prop_assert!(left_by(other).iter().zip(left_by(found)).all(|(&theirs, ours)| ours || !theirs));
            }
        }
    }

    #[test]
    fn routes_are_connected_distinct_and_start_with_a_shortest(edges in edges(20), goal in 1..NODES) {
        let digraph = digraph(edges);
        let first = shortest_route(&digraph, 0, goal, |_| Some(1));
        let others = other_routes(&digraph, first.as_deref().unwrap_or_default(), 2, |_| Some(1));
        let routes: Vec<_> = first.into_iter().chain(others).collect();
        prop_assert_eq!(routes.first().map(Vec::len), distances(&digraph)[goal as usize]);
        for (index, route) in routes.iter().enumerate() {
            let sources = route.iter().map(|&edge| digraph.source(edge)).chain([goal]);
            prop_assert!(sources.eq([0].into_iter().chain(route.iter().map(|&edge| digraph.target(edge)))));
            prop_assert!(!routes[..index].contains(route));
        }
    }
}

#[test]
fn a_cycle_leads_back_to_its_node() {
    let digraph = digraph(vec![(0, 1), (1, 2), (2, 3), (3, 1), (2, 1), (4, 4)]);
    assert_eq!(shortest_cycle(&digraph, 1, |_| Some(1)), Some(vec![1, 4]));
    assert_eq!(shortest_cycle(&digraph, 4, |_| Some(1)), Some(vec![5]));
    assert_eq!(shortest_cycle(&digraph, 0, |_| Some(1)), None);
}

#[test]
fn chains_of_every_length_are_cut_in_one_phase() {
    const CHAINS: u32 = 40;
    const GOAL: u32 = 1;
    let mut edges = Vec::new();
    let mut nodes = 2;
    for length in 1..=CHAINS {
        let mut previous = 0;
        for node in nodes..nodes + length {
            edges.push((previous, node));
            previous = node;
        }
        edges.push((previous, GOAL));
        nodes += length;
    }
    let digraph = Digraph::new(nodes as usize, edges);
    let is_goal: Vec<bool> = (0..nodes).map(|node| node == GOAL).collect();
    let cuttable = vec![true; digraph.edge_count()];

    assert_eq!(min_cut::Flow::new(&digraph, 0, &is_goal, &cuttable).maximise(), 1);
    assert_eq!(
        min_cut(&digraph, 0, &is_goal, &cuttable).unwrap(),
        digraph.entering(GOAL)
    );
}

#[test]
fn a_route_that_blocks_another_is_displaced() {
    // The first route found, 0 1 2 5, takes the only edge that 0 3 2 5 could end with.
    let digraph = digraph(vec![(0, 1), (1, 2), (2, 5), (1, 4), (4, 5), (0, 3), (3, 2)]);
    let is_goal: Vec<bool> = (0..NODES).map(|node| node == 5).collect();
    assert_eq!(min_cut(&digraph, 0, &is_goal, &[true; 7]), Some(vec![2, 4]));
}
