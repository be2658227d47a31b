//! Word scores, lexicons and meanings.
