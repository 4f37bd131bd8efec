//! The rule for every file that a command writes: an input is never replaced by less than it holds.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::atomic::{check_writable, write_atomically};

const WOULD_LOSE: &str = "it is also an input, and some of what it holds would be lost; \
                          choose another name, or give --force";

/// A file that the user asked for.
#[derive(Clone, Debug)]
pub(crate) struct Output {
    path: PathBuf,
    /// Whether it is one of the inputs, and the user has not given leave to lose it.
    is_guarded: bool,
}

impl Output {
    /// Refuses, before the work begins, a file that cannot be written.
    ///
    /// `inputs` are the files that the command reads, with `-` for standard input. They are
    /// recognised under any name. With `force`, they may be replaced like any other file.
    pub(crate) fn new(
        path: &Path,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
        force: bool,
    ) -> io::Result<Self> {
        check_writable(path)?;
        // Opening a named pipe would wait for its other end.
        let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let is_input = open(path).is_some_and(|output| {
            inputs.into_iter().any(|input| {
                let input = input.as_ref();
                let handle =
                    if input == Path::new("-") { Handle::stdin().ok() } else { open(input) };
                handle.as_ref() == Some(&output)
            })
        });
        Ok(Self { path: path.to_owned(), is_guarded: is_input && !force })
    }

    /// Refuses an input, unless `keeps` finds that the output will hold all of these old contents.
    /// A long job calls this before it starts.
    pub(crate) fn check(&self, keeps: impl FnOnce(&[u8]) -> bool) -> io::Result<()> {
        if self.is_guarded && !keeps(&fs::read(&self.path)?) {
            return Err(io::Error::other(WOULD_LOSE));
        }
        Ok(())
    }

    /// Replaces the file in one step, after the same check.
    pub(crate) fn write(
        &self,
        contents: &[u8],
        keeps: impl FnOnce(&[u8]) -> bool,
    ) -> io::Result<()> {
        self.check(|old| old == contents || keeps(old))?;
        write_atomically(&self.path, contents)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_is_replaced_only_by_all_of_it_or_by_force() {
        let folder = tempfile::tempdir().unwrap();
        let [input, alias, other] = ["in", "alias", "other"].map(|name| folder.path().join(name));
        for path in [&input, &other] {
            fs::write(path, "old").unwrap();
        }
        fs::hard_link(&input, &alias).unwrap();
        let write = |path, force, text: &str| {
            let keeps = |old: &[u8]| text.as_bytes().starts_with(old);
            Output::new(path, [&input], force)?.write(text.as_bytes(), keeps)
        };
        for path in [&input, &alias] {
            assert_eq!(write(path, false, "new").unwrap_err().to_string(), WOULD_LOSE);
        }
        write(&other, false, "new").unwrap();
        write(&input, false, "old and new").unwrap();
        write(&input, true, "new").unwrap();
        assert_eq!(fs::read(&input).unwrap(), b"new");
    }

    #[test]
    fn a_place_that_cannot_be_written_is_refused_at_once() {
        let folder = tempfile::tempdir().unwrap();
        let error = |path: &Path| Output::new(path, ["-"], true).unwrap_err().to_string();
        assert_eq!(error(folder.path()), "it is a folder");
        assert_eq!(error(&folder.path().join("missing/game")), "no such folder");
    }
}
