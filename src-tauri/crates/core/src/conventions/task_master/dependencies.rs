//! What waits for what within one tag, and the faults in that.

use std::collections::HashMap;

use super::tasks::{Status, Tag, Task};
use crate::contract::cycles;

pub(super) struct Graph<'a> {
    /// Each task, followed by its subtasks.
    nodes: Vec<Node<'a>>,
    /// Of two with one name, this has the first.
    by_name: HashMap<String, usize>,
    /// For each task, its node.
    starts: Vec<usize>,
}

struct Node<'a> {
    /// `5`, or `5.2` for a subtask.
    name: String,
    own: &'a Task,
    parent: Option<&'a Task>,
    /// That of its task in the tag.
    position: usize,
}

pub(super) struct Fault {
    /// That of its task in the tag.
    pub position: usize,
    pub line: u32,
    pub rule: &'static str,
    pub message: String,
    pub remedy: &'static str,
}

impl<'a> Graph<'a> {
    pub fn of(tag: &'a Tag) -> Self {
        let (mut nodes, mut starts) = (Vec::new(), Vec::new());
        for (position, task) in tag.tasks.iter().enumerate() {
            starts.push(nodes.len());
            nodes.push(Node { name: task.id.clone(), own: task, parent: None, position });
            nodes.extend(task.subtasks.iter().map(|own| {
                let name = if own.id.contains('.') {
                    own.id.clone()
                } else {
                    format!("{}.{}", task.id, own.id)
                };
                Node { name, own, parent: Some(task), position }
            }));
        }
        let by_name =
            nodes.iter().enumerate().rev().map(|(at, node)| (node.name.clone(), at)).collect();
        Self { nodes, by_name, starts }
    }

    /// The positions of the tasks that this one depends on. One that it needs only a finished
    /// subtask of is not among them.
    pub fn tasks_before(&self, position: usize) -> Vec<usize> {
        let targets = self.targets(&self.nodes[self.starts[position]]).map(|at| &self.nodes[at]);
        let whole =
            targets.filter(|node| node.parent.is_none() || node.own.state() != Status::Done);
        let mut positions: Vec<_> =
            whole.map(|node| node.position).filter(|other| *other != position).collect();
        positions.sort();
        positions.dedup();
        positions
    }

    pub fn faults(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (at, node) in self.nodes.iter().enumerate().filter(|(_, node)| node.own.fault.is_none())
        {
            let subject = if node.parent.is_some() {
                format!("Its subtask {}", node.name)
            } else {
                "This task".to_owned()
            };
            faults.extend(
                node.own.dependencies.iter().filter(|id| self.find(node, id).is_none()).map(|id| {
                    let message = format!("{subject} depends on {id}, which does not exist");
                    node.fault("dependency-unknown", message, "Correct or remove the dependency.")
                }),
            );
            let first = &self.nodes[self.by_name[&node.name]];
            if node.parent.is_some()
                && self.by_name[&node.name] != at
                && first.position == node.position
            {
                let message = format!(
                    "The subtask ID {} is used twice: for “{}” and for “{}”",
                    node.name, first.own.title, node.own.title
                );
                faults.push(node.fault(
                    "duplicate-subtask",
                    message,
                    "Give one of the subtasks a new ID. Task Master only ever changes the first \
                     one.",
                ));
            }
        }
        let pairs = self
            .nodes
            .iter()
            .enumerate()
            .flat_map(|(at, node)| self.targets(node).map(move |target| (at, target)));
        faults.extend(cycles::among(pairs).into_iter().map(|cycle| {
            let names: Vec<_> = cycle.iter().map(|at| self.nodes[*at].name.clone()).collect();
            let message = format!("Work cannot start, because {}", cycles::told(&names));
            self.nodes[cycle[0]].fault(
                "dependency-cycle",
                message,
                "Remove one of those dependencies.",
            )
        }));
        faults
    }

    fn targets(&self, node: &Node) -> impl Iterator<Item = usize> {
        node.own.dependencies.iter().filter_map(|id| self.find(node, id))
    }

    /// In a subtask, a small bare number names a sibling, though some files mean a task by it.
    fn find(&self, from: &Node, id: &str) -> Option<usize> {
        let is_small = id.parse::<u32>().is_ok_and(|number| number < 100);
        let sibling = from
            .parent
            .filter(|_| is_small)
            .and_then(|parent| self.by_name.get(&format!("{}.{id}", parent.id)));
        let task = self.by_name.get(id);
        let other = sibling.filter(|at| self.nodes[**at].name != from.name);
        other.or(task).or(sibling).copied()
    }
}

impl Node<'_> {
    fn fault(&self, rule: &'static str, message: String, remedy: &'static str) -> Fault {
        Fault { position: self.position, line: self.own.line, rule, message, remedy }
    }
}
