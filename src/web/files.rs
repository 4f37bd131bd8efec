//! A study as the page keeps it: read from any file, and written as SGF.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::http::{Refusal, Request};
use super::position::Start;
use crate::game::{Colour, Move, Outcome, parse_moves};
use crate::record::{self, NodeId, Overrides, Record, to_sgf};

/// What a browser can store for one tab, with room to spare.
const MAX_MOVES: usize = 100_000;

#[derive(Deserialize, Serialize)]
pub(super) struct Study {
    start: Start,
    /// Black's and White's.
    names: [String; 2],
    /// `black`, `white`, `draw` or empty.
    result: String,
    reason: String,
    /// The first is the start. A parent comes before its children, and the main line first.
    nodes: Vec<Node>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Node {
    pub parent: usize,
    #[serde(rename = "move")]
    pub made: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
    /// SGF's names and values.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<(String, String)>,
}

/// The nodes of `record`, each after its parent and its elder siblings; `None` if it has too many.
fn outline(record: &Record) -> Option<Vec<Node>> {
    let (mut nodes, mut waiting) = (Vec::new(), vec![(NodeId::ROOT, 0)]);
    while let Some((node, parent)) = waiting.pop() {
        if nodes.len() > MAX_MOVES {
            return None;
        }
        waiting.extend(record.next_sibling(node).map(|sibling| (sibling, parent)));
        waiting.extend(record.first_child(node).map(|child| (child, nodes.len())));
        nodes.push(Node {
            parent,
            made: if node == NodeId::ROOT {
                String::new()
            } else {
                record.move_at(node).to_string()
            },
            comment: record.comment(node),
            properties: record
                .properties(node)
                .map(|(name, value)| (name.to_owned(), value.to_owned()))
                .collect(),
        });
    }
    Some(nodes)
}

impl Study {
    pub(super) fn of(record: &Record) -> Result<Self, Refusal> {
        let start = record.start()?;
        let nodes = outline(record).ok_or_else(|| {
            Refusal::bad(format_args!("the board holds {MAX_MOVES} moves, and this has more"))
        })?;
        Ok(Self {
            start: Start::of(&start),
            names: Colour::BOTH.map(|colour| record.name(colour).to_owned()),
            result: record.result().map(|result| result.to_string()).unwrap_or_default(),
            reason: record.reason().to_owned(),
            nodes,
        })
    }
}

/// The body is the file. `game`, `rule` and `size` in the query choose and override.
pub(super) fn read(request: &Request) -> Result<Value, Refusal> {
    fn optional<T: FromStr>(request: &Request, name: &str) -> Result<Option<T>, T::Err> {
        request.parameter(name).map(str::parse).transpose()
    }
    let overrides = Overrides {
        rule: optional(request, "rule")?,
        size: optional(request, "size")?,
        ..Overrides::default()
    };
    let file = record::read(&request.body, overrides)?;
    let games = file.count();
    let loaded = file.game(optional(request, "game")?.unwrap_or(1))?;
    Ok(json!({
        "study": Study::of(&loaded.record)?,
        "games": games,
        "remarks": loaded.remarks,
        "isRuleAssumed": loaded.record.rule_is_assumed,
    }))
}

pub(super) fn write(study: &Study) -> Result<String, Refusal> {
    let mut record = Record::from_position(&study.start.position()?);
    for colour in Colour::BOTH {
        record.set_name(colour, &study.names[colour.index()]);
    }
    let win = study.result.parse().ok().map(Outcome::Win);
    record.set_result(win.or((study.result == "draw").then_some(Outcome::Draw)), &study.reason);
    let size = record.start()?.size();
    let mut ids = Vec::new();
    for node in &study.nodes {
        let is_on_board = |made: Move| made.point().is_none_or(|at| size.contains(at));
        let id = match (ids.get(node.parent), &parse_moves(&node.made)?[..]) {
            _ if ids.is_empty() => NodeId::ROOT,
            (Some(&parent), &[made]) if is_on_board(made) => record.add_move(parent, made),
            _ => return Err(Refusal::bad(format_args!("node {} is not a move", ids.len()))),
        };
        record.add_comment(id, &node.comment);
        for (name, value) in &node.properties {
            if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_uppercase()) {
                return Err(Refusal::bad(format_args!("node {} has a bad property", ids.len())));
            }
            record.add_property(id, name, value);
        }
        ids.push(id);
    }
    Ok(to_sgf(&record))
}
