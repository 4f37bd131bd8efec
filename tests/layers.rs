//! Each folder uses only those that the table in `docs/architecture.md` allows. Tests may use any.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Folders whose files also use one another in one direction only.
const WITHOUT_CIRCLES: [&str; 5] = ["api", "cli", "protocol", "record", "server"];

type Segments = Vec<String>;

/// The modules of a crate, and each path that one of them names, written from the crate's root.
#[derive(Default)]
struct Imports {
    modules: BTreeSet<Segments>,
    paths: BTreeSet<(Segments, Segments)>,
}

impl Imports {
    fn of(source: &str) -> Self {
        let mut imports = Self::default();
        imports.scan(&[], source.parse().unwrap());
        imports
    }

    fn of_this_crate() -> Self {
        Self::of(&fs::read_to_string("src/lib.rs").unwrap())
    }

    fn scan(&mut self, module: &[String], stream: TokenStream) {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        let mut rest = &tokens[..];
        while let [first, after @ ..] = rest {
            rest = match (first, after) {
                (TokenTree::Group(group), _)
                    if group.to_string().replace(' ', "") == "[cfg(test)]" =>
                {
                    let is_end =
                        |token| is(token, ";") || is(token, ",") || braced(token).is_some();
                    after.iter().position(is_end).map_or(&[], |end| &after[end + 1..])
                }
                (TokenTree::Group(group), _) if group.to_string().starts_with("(in ") => after,
                (TokenTree::Group(group), _) => {
                    self.scan(module, group.stream());
                    after
                }
                (_, [name, body, after @ ..]) if is(first, "mod") => {
                    let inner = [module, &[name.to_string()]].concat();
                    self.scan(&inner, braced(body).unwrap_or_else(|| read_module(&inner)));
                    self.modules.insert(inner);
                    after
                }
                (TokenTree::Ident(_), _) => {
                    let (paths, after) = read_paths(rest);
                    // Alone, `crate` and `super` are a visibility, unless they are being renamed.
                    let is_renamed = after.first().is_some_and(|next| is(next, "as"));
                    let paths = paths.into_iter().filter(|path| path.len() > 1 || is_renamed);
                    let resolved = paths.filter_map(|path| from_root(module, &path));
                    self.paths.extend(resolved.map(|path| (module.to_vec(), path)));
                    after
                }
                _ => after,
            };
        }
    }

    /// Each use of a folder that is not in a higher row. What `lib.rs` re-exports is in no row.
    fn against(&self, rows: &BTreeMap<String, usize>) -> BTreeSet<String> {
        let wrong = |(module, path): &(Segments, Segments)| {
            let (user, used) = (module.first()?, path.first().map_or("*", String::as_str));
            let own_row = rows.get(user)?;
            let is_allowed = user == used || rows.get(used).is_some_and(|row| row < own_row);
            (!is_allowed).then(|| format!("{} uses crate::{used}", module.join("::")))
        };
        self.paths.iter().filter_map(wrong).collect()
    }

    /// The parts of `folder` that lie on a circle of imports, or between two.
    fn circles(&self, folder: &str) -> BTreeSet<&str> {
        let mut uses = BTreeSet::new();
        for (module, path) in &self.paths {
            if module.len() > 1 && module[0] == folder && path.first() == module.first() {
                let part = path.get(..2).filter(|part| self.modules.contains(*part));
                let (user, used) = (module[1].as_str(), part.map_or("mod", |part| &part[1]));
                // `mod.rs` uses every part.
                uses.extend(
                    [("mod", user), (user, used)].into_iter().filter(|edge| edge.0 != edge.1),
                );
            }
        }
        loop {
            let (users, before): (BTreeSet<&str>, _) =
                (uses.iter().map(|edge| edge.0).collect(), uses.len());
            let used: BTreeSet<&str> = uses.iter().map(|edge| edge.1).collect();
            uses.retain(|edge| used.contains(edge.0) && users.contains(edge.1));
            if uses.len() == before {
                return users;
            }
        }
    }
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

fn braced(token: &TokenTree) -> Option<TokenStream> {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Some(group.stream()),
        _ => None,
    }
}

fn read_module(module: &[String]) -> TokenStream {
    let path = Path::new("src").join(module.join("/"));
    let file = if path.is_dir() { path.join("mod.rs") } else { path.with_extension("rs") };
    fs::read_to_string(file).unwrap().parse().unwrap()
}

/// The paths that start `tokens`, several for `a::{b, c}`, and the tokens after them.
fn read_paths(tokens: &[TokenTree]) -> (Vec<Segments>, &[TokenTree]) {
    let (first, after) = tokens.split_first().unwrap();
    if let Some(list) = braced(first) {
        let list: Vec<TokenTree> = list.into_iter().collect();
        let items = list.split(|token| is(token, ",")).filter(|item| !item.is_empty());
        return (items.flat_map(|item| read_paths(item).0).collect(), after);
    }
    let (tails, after) = match after {
        [one, two, rest @ ..] if is(one, ":") && is(two, ":") => read_paths(rest),
        _ => (vec![Vec::new()], after),
    };
    (tails.into_iter().map(|tail| [vec![first.to_string()], tail].concat()).collect(), after)
}

fn from_root(module: &[String], path: &[String]) -> Option<Segments> {
    let mut resolved = module.to_vec();
    for segment in path {
        match segment.as_str() {
            "crate" => resolved.clear(),
            "super" => drop(resolved.pop()),
            "self" => {}
            name => resolved.push(name.to_owned()),
        }
    }
    ["crate", "super", "self"].contains(&path[0].as_str()).then_some(resolved)
}

/// The row of each folder in the manual's table.
fn rows() -> BTreeMap<String, usize> {
    let manual = fs::read_to_string("docs/architecture.md").unwrap();
    let table = manual.lines().skip_while(|line| !line.starts_with("| Folder")).skip(2);
    let cells = table.map_while(|line| line.split('|').nth(1)).enumerate();
    let folders = cells.flat_map(|(row, cell)| cell.split(',').map(move |name| (name, row)));
    folders.map(|(name, row)| (name.trim_matches([' ', '`']).to_owned(), row)).collect()
}

#[test]
fn the_manual_gives_every_folder_a_row() {
    let paths = fs::read_dir("src").unwrap().map(|entry| entry.unwrap().path());
    let folders = paths.filter(|path| path.is_dir() && !path.ends_with("bin"));
    let names = folders.map(|path| path.file_name().unwrap().to_str().unwrap().to_owned());
    assert_eq!(names.collect::<BTreeSet<_>>(), rows().into_keys().collect());
}

#[test]
fn no_folder_uses_one_beside_or_below_it() {
    let imports = Imports::of_this_crate();
    assert!(imports.paths.len() > 1000, "{}", imports.paths.len());
    assert_eq!(imports.against(&rows()), BTreeSet::new());
}

#[test]
fn the_front_ends_have_no_import_circle() {
    let imports = Imports::of_this_crate();
    for folder in WITHOUT_CIRCLES {
        assert_eq!(imports.circles(folder), BTreeSet::new(), "in {folder}");
    }
}

#[test]
fn every_spelling_of_a_use_is_seen() {
    let wrong =
        |code| Imports::of(&format!("mod board {{ mod cell {{ {code} }} }}")).against(&rows());
    for code in [
        "use crate::record;",
        "use crate::{game::Point, record::{self, Record}};",
        "pub(crate) use crate::record as files;",
        "use super::super::record::Record;",
        "use {crate::record, std::fmt};",
        "fn f() { assert!(crate::search::Stop::new().is_stopped()) }",
        "use crate::Engine;",
        "use crate::*;",
        "use crate as root;",
        "#[cfg(test)] mod tests {} use crate::record;",
    ] {
        assert_eq!(wrong(code).len(), 1, "{code}");
    }
    for code in [
        "use crate::game::{self, Point}; use super::Board; pub(crate) struct Cell;",
        "/// See [`crate::record`].\nconst NAME: &str = \"crate::record\";",
        "#[cfg(test)] mod tests { use crate::record; }",
    ] {
        assert_eq!(wrong(code), BTreeSet::new(), "{code}");
    }
}

#[test]
fn a_circle_is_seen_even_through_a_re_export() {
    let circle = |code| {
        let source =
            format!("mod cli {{ mod a {{ use super::b::B; }} mod b {{ {code} }} mod c {{}} }}");
        Vec::from_iter(Imports::of(&source).circles("cli")).join(" ")
    };
    assert_eq!(circle("use super::c::C; pub(in crate::cli) struct B;"), "");
    assert_eq!(circle("use crate::cli::a;"), "a b");
    assert_eq!(circle("use super::A;"), "a b mod");
}
