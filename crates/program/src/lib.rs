//! The compiled form of an ENABL program.
