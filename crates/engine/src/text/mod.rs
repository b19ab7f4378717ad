//! Names and numbers as people type them.

mod inflection;
mod key;
mod number;
mod printable;

pub use inflection::{agreeing, capitalised, counted, listed, plural, singular};
pub(crate) use key::{is_contraction, misspelt};
pub use key::{key, nearest, unaccented};
pub use number::{Number, ungrouped, whole_number};
pub(crate) use number::{is_dash, is_number, is_signed, within_limit};
pub use printable::{excerpt, name, name_stem, printable, quoted};
