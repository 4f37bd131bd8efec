//! A study as the page keeps it: read from any file, and written as SGF.

use anyhow::{Context as _, Result, bail, ensure};
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

use crate::api::request::{Context, Request};
use crate::api::start::Start;
use crate::api::values::Text;
use crate::game::{Colour, Move, Outcome, Rule, Size, parse_moves};
use crate::record::{self, NodeId, Overrides, Record, to_sgf};

/// What a browser can store for one tab, with room to spare.
const MAX_MOVES: usize = 100_000;

/// A game with its variations. Pages store this.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Study {
    start: Start,
    /// Black's and White's.
    names: [String; 2],
    /// `black`, `white`, `draw` or empty.
    result: String,
    reason: String,
    /// The first is the start. A parent comes before its children, and the main line first.
    nodes: Vec<StudyNode>,
    /// How many of the first moves an opening procedure placed. A review does not judge them.
    #[serde(rename = "openingStones", default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    opening_stones: Option<usize>,
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct StudyNode {
    parent: usize,
    r#move: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    comment: String,
    /// SGF's names and values.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    properties: Vec<(String, String)>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct ReadStudy {
    /// The bytes of a game file.
    base64: String,
    game: Option<usize>,
    rule: Option<Text<Rule>>,
    size: Option<Text<Size>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct OpenedStudy {
    study: Study,
    /// How many games the file holds.
    games: usize,
    remarks: Vec<String>,
    is_rule_assumed: bool,
}

/// Gives the study as SGF.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct WriteStudy {
    study: Study,
}

/// The nodes of `record`, each after its parent and its elder siblings; `None` if it has too many.
fn outline(record: &Record) -> Option<Vec<StudyNode>> {
    let (mut nodes, mut waiting) = (Vec::new(), vec![(NodeId::ROOT, 0)]);
    while let Some((node, parent)) = waiting.pop() {
        if nodes.len() > MAX_MOVES {
            return None;
        }
        waiting.extend(record.next_sibling(node).map(|sibling| (sibling, parent)));
        waiting.extend(record.first_child(node).map(|child| (child, nodes.len())));
        nodes.push(StudyNode {
            parent,
            r#move: if node == NodeId::ROOT {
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
    pub(super) fn of(record: &Record) -> Result<Self> {
        let start = record.start()?;
        let nodes = outline(record)
            .with_context(|| format!("the board holds {MAX_MOVES} moves, and this has more"))?;
        Ok(Self {
            start: Start::of(&start),
            names: Colour::BOTH.map(|colour| record.name(colour).to_owned()),
            result: record.result().map(|result| result.to_string()).unwrap_or_default(),
            reason: record.reason().to_owned(),
            nodes,
            opening_stones: record.procedure().map(|opening| opening.stones()),
        })
    }
}

impl Request for ReadStudy {
    type Progress = ();
    type Output = OpenedStudy;

    fn run(self, _: &mut Context<'_>, _: &mut dyn FnMut(())) -> Result<OpenedStudy> {
        let overrides = Overrides {
            rule: self.rule.map(|rule| rule.0),
            size: self.size.map(|size| size.0),
            ..Overrides::default()
        };
        let file = record::read(&BASE64_STANDARD.decode(self.base64)?, overrides)?;
        let games = file.count();
        let loaded = file.game(self.game.unwrap_or(1))?;
        Ok(OpenedStudy {
            study: Study::of(&loaded.record)?,
            games,
            remarks: loaded.remarks,
            is_rule_assumed: loaded.record.rule_is_assumed,
        })
    }
}

impl Request for WriteStudy {
    type Progress = ();
    type Output = String;

    fn run(self, _: &mut Context<'_>, _: &mut dyn FnMut(())) -> Result<String> {
        Ok(to_sgf(&record_of(&self.study)?))
    }
}

fn record_of(study: &Study) -> Result<Record> {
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
        let id = match (ids.get(node.parent), &parse_moves(&node.r#move)?[..]) {
            _ if ids.is_empty() => NodeId::ROOT,
            (Some(&parent), &[made]) if is_on_board(made) => record.add_move(parent, made),
            _ => bail!("node {} is not a move", ids.len()),
        };
        record.add_comment(id, &node.comment);
        for (name, value) in &node.properties {
            // Studies that were stored from older files can have this name for `FA`.
            let name = if name == "5A" { "FA" } else { name };
            let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase());
            ensure!(is_name, "node {} has a bad property", ids.len());
            record.add_property(id, name, value);
        }
        ids.push(id);
    }
    Ok(record)
}
