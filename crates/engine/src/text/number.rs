//! Typed numbers, within the stated limit.

use std::{borrow::Cow, fmt};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{excerpt, printable};
use crate::{
    limits,
    problem::{Problem, ProblemKind},
};

/// Word processors turn a hyphen into any of these.
pub(crate) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2014}' | '\u{2212}')
}

fn digits(text: &str) -> &str {
    text.strip_prefix(|c| c == '+' || is_dash(c)).unwrap_or(text)
}

/// Whether this is a whole number that opens with `+` or a dash.
pub(crate) fn is_signed(text: &str) -> bool {
    is_number(text) && digits(text) != text
}

/// Whether this is written as a whole number, however large.
pub(crate) fn is_number(text: &str) -> bool {
    let digits = digits(text);
    !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit())
}

fn too_large(number: &str) -> Problem {
    ProblemKind::OverLimit
        .problem(format!("`{}` is too large: the limit for a number is 1,000,000", excerpt(number, 30)))
}

pub(crate) fn within_limit(number: i64) -> Result<i32, Problem> {
    i32::try_from(number)
        .ok()
        .filter(|n| n.unsigned_abs() <= limits::NUMBER.unsigned_abs())
        .ok_or_else(|| too_large(&number.to_string()))
}

/// Reads `7`, `+2` or `-4`.
pub fn whole_number(text: &str) -> Result<i32, Problem> {
    let text = text.trim();
    if !is_number(text) {
        return Err(ProblemKind::Unreadable.problem(format!("`{}` is not a whole number", excerpt(text, 40))));
    }
    let size = within_limit(digits(text).parse().map_err(|_| too_large(text))?)?;
    Ok(if text.starts_with(is_dash) { -size } else { size })
}

/// `1,400` without its comma. Any other text stays as it is.
pub fn ungrouped(text: &str) -> String {
    let is_grouped = text.trim().split(',').skip(1).all(|group| group.len() == 3);
    if is_grouped { text.replace(',', "") } else { text.to_owned() }
}

/// A value that a file may give as a number or as text, such as `hp = 6` or `hp = "1d8"`. It is kept as typed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Number(pub String);

impl Number {
    /// Reads `3`, `0.5`, `1/4`, `½` or `25%` as a fraction with a positive denominator.
    pub(crate) fn fraction(text: &str) -> Result<(i64, i64), Problem> {
        let text = text.trim();
        let not_a_number = || Problem::new(format!("`{}` is not a number", excerpt(text, 40)));
        if let Some(index) = ["½", "⅓", "¼", "⅛"].iter().position(|glyph| *glyph == text) {
            return Ok((1, [2, 3, 4, 8][index]));
        }
        if let Some((above, below)) = text.split_once('/') {
            let above = whole_number(above)?;
            let below = whole_number(below)?;
            return if below > 0 { Ok((above.into(), below.into())) } else { Err(not_a_number()) };
        }
        let (text, unit) = text.strip_suffix('%').map_or((text, 1), |share| (share, 100));
        if is_number(text) {
            return Ok((whole_number(text)?.into(), unit));
        }
        let decimal = text.parse::<f64>().ok().filter(|n| n.is_finite()).ok_or_else(not_a_number)?;
        within_limit(decimal.abs().ceil() as i64)?;
        Ok(((decimal * 1000.0).round() as i64, unit * 1000))
    }

    pub(crate) fn thousandths(text: &str) -> Result<i64, Problem> {
        Self::fraction(text).map(|(above, below)| above * 1000 / below)
    }
}

impl<T: ToString> From<T> for Number {
    fn from(value: T) -> Self {
        Self(value.to_string())
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.parse::<i64>() {
            Ok(number) if number.to_string() == self.0 => serializer.serialize_i64(number),
            _ => serializer.serialize_str(&self.0),
        }
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct AsTyped;
        impl de::Visitor<'_> for AsTyped {
            type Value = Number;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a number or text")
            }
            fn visit_i64<E>(self, value: i64) -> Result<Number, E> {
                Ok(value.into())
            }
            fn visit_u64<E>(self, value: u64) -> Result<Number, E> {
                Ok(value.into())
            }
            fn visit_f64<E>(self, value: f64) -> Result<Number, E> {
                Ok(value.into())
            }
            fn visit_str<E>(self, value: &str) -> Result<Number, E> {
                Ok(Number(printable(value)))
            }
        }
        deserializer.deserialize_any(AsTyped)
    }
}

impl JsonSchema for Number {
    fn schema_name() -> Cow<'static, str> {
        "NumberOrText".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["number", "string"] })
    }
}
