//! An event script: a graph of nodes that show text, test and change flags, and give items.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Flag, FlagAccess, FlagKind, FlagSpace, data_rows::data_rows};

/// The index that ends a flow, in place of a node.
pub const NO_NODE: u16 = 0xFFFF;
/// The event that continues at a label, which may be in another script.
const GO_TO_LABEL: u16 = 7;

/// The content of an `.msbf` file.
///
/// ```
/// use roomwright_skyward::script::{NO_NODE, Script, ScriptNode};
///
/// let nodes = vec![ScriptNode::entry(1), ScriptNode::event(0, [0, 341], NO_NODE)];
/// let bytes = Script { nodes, targets: Vec::new(), labels: vec![("100_01".into(), 0)] }.to_bytes();
/// let first = Script::read(&bytes).unwrap().uses().next().unwrap();
/// assert_eq!((first.node, first.flag.unwrap().to_string()), (1, "story 341".to_owned()));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// The nodes.
    pub nodes: Vec<ScriptNode>,
    /// The nodes that branches lead to.
    pub targets: Vec<u16>,
    /// Each label, such as `100_01`, with the node at which it starts. They are in the order of their names.
    pub labels: Vec<(String, u16)>,
}

/// One step of a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScriptNode {
    /// 1 for text, [`BRANCH`](Self::BRANCH), [`EVENT`](Self::EVENT), or 4 for an entry.
    pub kind: u8,
    /// The high half and the low half of the argument.
    pub argument: [u16; 2],
    /// The node that follows.
    pub next: u16,
    /// What an event does, or what a branch tests.
    pub command: u16,
    /// The number of a branch's targets.
    pub target_count: u16,
    /// The index of a branch's first target.
    pub first_target: u16,
}

impl ScriptNode {
    /// The kind of a node that chooses between targets.
    pub const BRANCH: u8 = 2;
    /// The kind of a node that runs a command.
    pub const EVENT: u8 = 3;
    const ENTRY: u8 = 4;

    /// The node that a label points to.
    pub const fn entry(next: u16) -> Self {
        Self { kind: Self::ENTRY, ..Self::event(0, [0, 0], next) }
    }

    /// An event.
    pub const fn event(command: u16, argument: [u16; 2], next: u16) -> Self {
        Self { kind: Self::EVENT, argument, next, command, target_count: 0, first_target: 0 }
    }

    /// A branch that tests a flag. It has two targets, and takes the first if the flag is set.
    pub const fn test(command: u16, flag: u16, first_target: u16) -> Self {
        Self { kind: Self::BRANCH, target_count: 2, first_target, ..Self::event(command, [0, flag], NO_NODE) }
    }

    /// The label at which the flow continues, if this node goes to a label.
    pub(crate) fn label_gone_to(&self) -> Option<String> {
        let [group, number] = self.argument.map(u32::from);
        ((self.kind, self.command) == (Self::EVENT, GO_TO_LABEL)).then(|| label(group, number))
    }
}

fn label(group: u32, number: u32) -> String {
    if group < 100 { format!("{group:03}_{number:03}") } else { format!("{group}_{number:02}") }
}

/// The label that an object's `talk_behaviour` starts.
pub(crate) fn label_started_by(talk_behaviour: u32) -> String {
    let divisor = if talk_behaviour < 10_000 { 1000 } else { 100 };
    label(talk_behaviour / divisor, talk_behaviour % divisor)
}

/// A node that names a flag, an item or an exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScriptUse {
    /// The node's index.
    pub node: u16,
    /// The flag or item; `None` for an exit, or for a number that means no flag.
    pub flag: Option<Flag>,
    /// The number as the node stores it. For an exit, it is an index into `SCEN` of the player's room.
    pub number: u16,
    /// What the node does.
    pub access: FlagAccess,
    /// The flag index that the node states. The game ignores it and uses the current stage's, which is normally equal.
    pub flag_index: Option<i8>,
}

#[derive(Deserialize)]
struct Command {
    node: String,
    command: u16,
    kind: Option<FlagKind>,
    access: FlagAccess,
    number: String,
}

static COMMANDS: LazyLock<Vec<Command>> = LazyLock::new(|| data_rows(include_str!("../../data/script_commands.csv")));

impl Script {
    /// The nodes that name a flag, an item or an exit. Unknown commands are skipped.
    pub fn uses(&self) -> impl Iterator<Item = ScriptUse> + '_ {
        self.nodes.iter().zip(0..NO_NODE).filter_map(|(&ScriptNode { kind, command, argument, .. }, node)| {
            let kind = match kind {
                ScriptNode::EVENT => "event",
                ScriptNode::BRANCH => "branch",
                _ => return None,
            };
            let command = COMMANDS.iter().find(|own| own.command == command && own.node == kind)?;
            let number = match &*command.number {
                "high" => argument[0],
                "low" => argument[1],
                fixed => fixed.parse().expect("it is tested"),
            };
            let stored = |kind: FlagKind| i64::from(kind.numbers().start) + i64::from(number);
            let flag = command.kind.and_then(|kind| Flag::stored(kind.space(), stored(kind)));
            let has_index = command.number == "high" && command.kind.map(FlagKind::space) == Some(FlagSpace::Scene);
            let flag_index = argument[1].try_into().ok().filter(|_| has_index);
            Some(ScriptUse { node, flag, number, access: command.access, flag_index })
        })
    }

    /// The nodes that can follow a node in this script, among them [`NO_NODE`].
    pub(crate) fn successors<'a>(&'a self, node: &'a ScriptNode) -> &'a [u16] {
        if node.kind != ScriptNode::BRANCH {
            return std::slice::from_ref(&node.next);
        }
        let first = usize::from(node.first_target);
        self.targets.get(first..first + usize::from(node.target_count)).unwrap_or_default()
    }

    /// For each node, the indices of the labels that lead to it. Each step of the search is taken from `budget`, and
    /// the result is `None` if the budget runs out.
    pub(crate) fn labels_by_node(&self, budget: &mut usize) -> Option<Vec<Vec<u16>>> {
        let (mut labels, mut pending) = (vec![Vec::new(); self.nodes.len()], Vec::new());
        for ((_, start), label) in self.labels.iter().zip(0..) {
            pending.push(*start);
            while let Some(node) = pending.pop().map(usize::from) {
                *budget = budget.checked_sub(1)?;
                if let Some(own) = labels.get_mut(node).filter(|own| own.last() != Some(&label)) {
                    own.push(label);
                    pending.extend(self.successors(&self.nodes[node]));
                }
            }
        }
        Some(labels)
    }
}
