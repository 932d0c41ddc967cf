//! A lossless, error-tolerant parser for ABL.
