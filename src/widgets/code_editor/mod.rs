//! A source code editor that lays out only the visible lines.
