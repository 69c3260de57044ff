//! Bot tournaments.
