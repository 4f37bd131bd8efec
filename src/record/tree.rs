//! A game with its variations and all that was written about it.

use std::iter;
use std::num::NonZeroU32;

use crate::game::{Colour, Error, Move, Outcome, Point, Position, Rule, Size};

/// A node of one [`Record`]: the position before the first move, or a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(NonZeroU32);

impl NodeId {
    /// The position before the first move.
    pub(crate) const ROOT: Self = Self(NonZeroU32::MIN);

    pub(super) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Debug)]
struct Node {
    /// Means nothing at the root.
    made: Move,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    /// Boxed, because most nodes of a large library have none.
    notes: Option<Box<Notes>>,
}

impl Node {
    fn new(made: Move) -> Self {
        Self { made, first_child: None, last_child: None, next_sibling: None, notes: None }
    }
}

#[derive(Clone, Debug, Default)]
struct Notes {
    comment: String,
    properties: Vec<(String, String)>,
}

/// A commented move tree. The main line takes the first child at each fork.
///
/// The nodes lie in one vector, so nothing recurses however deep the tree is.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(super) rule: Rule,
    /// Whether the rule is only the default, because neither a file nor the user gave one.
    pub(crate) rule_is_assumed: bool,
    pub(super) size: Size,
    pub(super) setup: Vec<(Point, Colour)>,
    pub(super) first_mover: Colour,
    pub(super) result: Option<Outcome>,
    reason: String,
    names: [String; 2],
    nodes: Vec<Node>,
}

impl Record {
    /// An empty board with Black to move.
    pub(crate) fn new(rule: Rule, size: Size) -> Self {
        Self {
            rule,
            rule_is_assumed: false,
            size,
            setup: Vec::new(),
            first_mover: Colour::Black,
            result: None,
            reason: String::new(),
            names: Default::default(),
            nodes: vec![Node::new(Move::Pass)],
        }
    }

    /// The set-up stones, the moves and the outcome of `position`.
    pub(crate) fn from_position(position: &Position) -> Self {
        let mut record = Self {
            setup: position.setup().to_vec(),
            first_mover: position.first_mover(),
            result: position.outcome(),
            ..Self::new(position.rule(), position.size())
        };
        record.add_line(NodeId::ROOT, position.moves().iter().copied());
        record
    }

    /// The position before the first move.
    pub(crate) fn start(&self) -> Result<Position, Error> {
        Position::set_up(self.rule, self.size, self.setup.iter().copied(), self.first_mover)
    }

    /// The position at the end of the main line.
    pub(crate) fn position(&self) -> Result<Position, Error> {
        let mut position = self.start()?;
        for (number, node) in (1..).zip(self.main_line()) {
            position.make(self.move_at(node)).map_err(|error| error.at_move(number))?;
        }
        Ok(position)
    }

    /// The name of the player of `colour`; empty if it is unknown.
    pub(crate) fn name(&self, colour: Colour) -> &str {
        &self.names[colour.index()]
    }

    pub(crate) fn set_name(&mut self, colour: Colour, name: impl Into<String>) {
        self.names[colour.index()] = name.into();
    }

    /// How the main line ended, on the board or otherwise.
    pub(crate) fn result(&self) -> Option<Outcome> {
        self.result
    }

    /// Why the game ended; empty if nothing says.
    pub(crate) fn reason(&self) -> &str {
        &self.reason
    }

    /// The reason is free text. SGF has marks of its own for `resignation`, `time` and `forfeit`.
    pub(crate) fn set_result(&mut self, result: Option<Outcome>, reason: impl Into<String>) {
        self.result = result;
        self.reason = reason.into();
    }

    /// The nodes of the main line from the first move on.
    pub(crate) fn main_line(&self) -> impl Iterator<Item = NodeId> {
        iter::successors(self.first_child(NodeId::ROOT), |&node| self.first_child(node))
    }

    /// The move that leads to `node`, which is not the root.
    pub(crate) fn move_at(&self, node: NodeId) -> Move {
        self.nodes[node.index()].made
    }

    /// Adds a move after `parent`, as a variation if it has one already. Legality is not checked.
    pub(crate) fn add_move(&mut self, parent: NodeId, made: impl Into<Move>) -> NodeId {
        let count = u32::try_from(self.nodes.len()).expect("a record has under 2^32 nodes");
        let node = NodeId(NonZeroU32::MIN.saturating_add(count));
        self.nodes.push(Node::new(made.into()));
        self.link(parent, node);
        node
    }

    /// Adds moves that follow one another after `parent`, and gives the last node.
    pub(crate) fn add_line(
        &mut self,
        parent: NodeId,
        moves: impl IntoIterator<Item = impl Into<Move>>,
    ) -> NodeId {
        moves.into_iter().fold(parent, |node, made| self.add_move(node, made))
    }

    pub(crate) fn comment(&self, node: NodeId) -> &str {
        self.nodes[node.index()].notes.as_ref().map_or("", |notes| &notes.comment)
    }

    /// Comments on a move, or on the whole game at the root. An earlier comment stays, above it.
    pub(crate) fn add_comment(&mut self, node: NodeId, text: &str) {
        if text.trim().is_empty() {
            return;
        }
        let comment = &mut self.notes_mut(node).comment;
        if !comment.is_empty() {
            comment.push('\n');
        }
        comment.push_str(text);
    }

    /// Labels, marks and details of the game, as pairs of an SGF property's name and one value.
    pub(crate) fn properties(&self, node: NodeId) -> &[(String, String)] {
        self.nodes[node.index()].notes.as_ref().map_or(&[], |notes| &notes.properties)
    }

    /// Adds one value of an SGF property, such as `EV` (the event) at the root.
    pub(crate) fn add_property(&mut self, node: NodeId, name: &str, value: impl Into<String>) {
        self.notes_mut(node).properties.push((name.to_owned(), value.into()));
    }

    pub(crate) fn first_child(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].first_child
    }

    pub(crate) fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].next_sibling
    }

    /// Whether there is more than the main line.
    pub(crate) fn has_variations(&self) -> bool {
        self.main_line().any(|node| self.next_sibling(node).is_some())
    }

    /// Ends the main line after `moves` moves. If that shortens it, the result goes too.
    pub(crate) fn truncate(&mut self, moves: usize) {
        let last = iter::once(NodeId::ROOT).chain(self.main_line()).nth(moves);
        if let Some(last) = last.filter(|&last| self.first_child(last).is_some()) {
            self.retain_children(last, |_, _| false);
            self.set_result(None, "");
        }
    }

    /// Makes `colour` the side to move at the end of the main line, by a pass if there are moves.
    pub(crate) fn give_turn_to(&mut self, colour: Colour) {
        let moves = self.main_line().count();
        if (colour == self.first_mover) == moves.is_multiple_of(2) {
            return;
        }
        match self.main_line().last() {
            Some(last) => _ = self.add_move(last, Move::Pass),
            None => self.first_mover = colour,
        }
        self.set_result(None, "");
    }

    /// Cuts off the moves after `parent` that `keep` turns down, with all that follows them.
    pub(super) fn retain_children(
        &mut self,
        parent: NodeId,
        mut keep: impl FnMut(NodeId, Move) -> bool,
    ) {
        self.nodes[parent.index()].last_child = None;
        let mut next = self.nodes[parent.index()].first_child.take();
        while let Some(child) = next {
            next = self.nodes[child.index()].next_sibling.take();
            if keep(child, self.move_at(child)) {
                self.link(parent, child);
            }
        }
    }

    fn link(&mut self, parent: NodeId, child: NodeId) {
        match self.nodes[parent.index()].last_child.replace(child) {
            Some(elder) => self.nodes[elder.index()].next_sibling = Some(child),
            None => self.nodes[parent.index()].first_child = Some(child),
        }
    }

    fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        self.nodes[node.index()].notes.get_or_insert_default()
    }
}
