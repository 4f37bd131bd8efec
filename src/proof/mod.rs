//! Proof trees and their checker.
