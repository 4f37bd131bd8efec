//! A file that grows by whole records and has one writer at a time.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

/// An open, locked log. Its owner knows the format, and says where the whole records end.
pub(crate) struct Journal {
    file: File,
    length: u64,
}

impl Journal {
    /// Opens or creates the log. It fails if another process has it open.
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        let file =
            OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
        // A file system without locks is no reason to refuse the work.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::other("another run is writing to it"));
        }
        let length = file.metadata()?.len();
        Ok(Self { file, length })
    }

    pub(crate) fn len(&self) -> u64 {
        self.length
    }

    /// Reads the log from its start.
    pub(crate) fn reader(&mut self) -> io::Result<BufReader<impl Read>> {
        self.file.rewind()?;
        Ok(BufReader::new(&self.file))
    }

    /// Drops what follows the first `length` bytes: a record that a kill cut short.
    pub(crate) fn keep(&mut self, length: u64) -> io::Result<()> {
        self.length = self.length.min(length);
        self.file.set_len(self.length)
    }

    /// Adds one record. If the write fails, no part of it stays.
    pub(crate) fn append(&mut self, record: &[u8]) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(self.length))?;
        if let Err(error) = self.file.write_all(record) {
            // The first error is the cause, and the next opening drops the fragment anyway.
            let _ = self.file.set_len(self.length);
            return Err(error);
        }
        self.length += record.len() as u64;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn appending_resumes_after_the_last_whole_record() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        std::fs::write(&path, "one\ntw").unwrap();
        let mut journal = Journal::open(&path).unwrap();
        assert!(Journal::open(&path).is_err());
        journal.keep(4).unwrap();
        journal.append(b"two\n").unwrap();
        assert_eq!(io::read_to_string(journal.reader().unwrap()).unwrap(), "one\ntwo\n");
    }
}
