//! The ENABL compiler: ABL source to a compiled program.
