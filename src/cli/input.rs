//! What a POSITION argument means.
