//! Files that survive a kill: atomic replacement, logs of whole records, and shards.

mod journal;
mod shard;

use std::fs;
use std::io::{self, Write};
use std::path::Path;

pub(crate) use journal::Journal;
pub(crate) use shard::Shard;

/// Replaces the file at `path` in one step, so that a reader finds the old contents or the new.
pub(crate) fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    // A link keeps pointing at the file, and a device or pipe is written to, not replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, contents);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut draft = tempfile::Builder::new()
        .prefix(".fivefold-")
        .make_in(folder.unwrap_or(Path::new(".")), |draft| fs::File::create_new(draft))?;
    draft.as_file_mut().write_all(contents)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replaced_file_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game");
        write_atomically(&path, b"old").unwrap();
        write_atomically(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
