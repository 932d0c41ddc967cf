//! The deterministic ENABL runtime.
