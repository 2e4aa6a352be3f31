//! The world that scripts run in.
