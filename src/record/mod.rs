//! Game records and their file formats.
