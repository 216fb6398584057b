//! Things that wait for each other, so that none of them can start.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

/// Each group of things that wait for one another, in their own order. A pair is the position of
/// one that waits, and of the one that it waits for.
pub(crate) fn among(pairs: impl IntoIterator<Item = (usize, usize)>) -> Vec<Vec<usize>> {
    let graph = DiGraph::<(), (), usize>::from_edges(pairs);
    let mut groups = kosaraju_scc(&graph);
    groups.retain(|group| group.len() > 1 || graph.contains_edge(group[0], group[0]));
    let positions = groups.into_iter().map(|mut group| {
        group.sort();
        group.into_iter().map(|node| node.index()).collect()
    });
    let mut groups: Vec<_> = positions.collect();
    groups.sort();
    groups
}

/// Such as "3, 4 and 7 depend on each other".
pub(crate) fn told(names: &[String]) -> String {
    const MOST: usize = 8;
    match names {
        [] => String::new(),
        [only] => format!("{only} depends on itself"),
        _ if names.len() > MOST => {
            format!(
                "{} and {} more depend on each other",
                names[..MOST].join(", "),
                names.len() - MOST
            )
        }
        [others @ .., last] => format!("{} and {last} depend on each other", others.join(", ")),
    }
}
