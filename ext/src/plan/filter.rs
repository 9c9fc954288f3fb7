//! Turns SQL's operators and values into the store's tests.

use std::ops::Bound;
use std::sync::Arc;

use gyrfalcon_store::{SqlType, Term, Test, Value};
use gyrfalcon_text::Like;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Equal,
    Is,
    IsNull,
    IsNotNull,
    Like,
    Above,
    AtLeast,
    Below,
    AtMost,
}

/// One operator on a column, or a lower and an upper bound.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Filter {
    pub term: Term,
    pub sql_type: SqlType,
    pub operator: Operator,
    pub upper: Option<Operator>,
}

/// A value as a column compares with it.
enum Compared {
    Value(Value),
    /// Above every number, as text and blobs are.
    AboveAll,
    /// It depends on conversions that SQLite does not tell of.
    Unknown,
}

impl Operator {
    pub fn is_lower(self) -> bool {
        matches!(self, Self::Above | Self::AtLeast)
    }

    pub fn is_upper(self) -> bool {
        matches!(self, Self::Below | Self::AtMost)
    }

    pub fn as_sql(self) -> &'static str {
        match self {
            Self::Equal => "=?",
            Self::Is => " IS ?",
            Self::IsNull => " IS NULL",
            Self::IsNotNull => " NOT NULL",
            Self::Like => " LIKE ?",
            Self::Above => ">?",
            Self::AtLeast => ">=?",
            Self::Below => "<?",
            Self::AtMost => "<=?",
        }
    }
}

impl Filter {
    pub fn operators(&self) -> impl Iterator<Item = Operator> + use<> {
        [self.operator].into_iter().chain(self.upper)
    }

    /// The test for a value of each operator, or `None` if no row can pass.
    ///
    /// `None` among the values is a blob, or text that is not UTF-8.
    #[inline]
    pub fn test(&self, values: &[Option<Value>]) -> Option<Test> {
        let mut low = Bound::Unbounded;
        let mut high = Bound::Unbounded;
        for (operator, given) in self.operators().zip(values) {
            let compared = match (given, operator) {
                (Some(Value::Null), Operator::Is) | (_, Operator::IsNull) => return Some(Test::Null),
                (_, Operator::IsNotNull) => continue,
                (Some(Value::Null), _) => return None,
                (given, _) => compared(self.sql_type, given.clone()),
            };
            let value = match compared {
                Compared::Value(value) => value,
                Compared::AboveAll if !operator.is_upper() => return None,
                Compared::AboveAll | Compared::Unknown => continue,
            };
            match operator {
                Operator::Like => {
                    return Like::new(value.as_text()?.split('\0').next()?, None)
                        .map(|like| Test::Like(Arc::new(like)));
                }
                Operator::Above => low = Bound::Excluded(value),
                Operator::AtLeast => low = Bound::Included(value),
                Operator::Below => high = Bound::Excluded(value),
                Operator::AtMost => high = Bound::Included(value),
                _ => return Some(Test::Equal(value)),
            }
        }
        Some(Test::Range(low, high))
    }
}

/// Whatever it is compared with, a column of whole numbers makes SQLite read text as a number if it can.
fn compared(sql_type: SqlType, given: Option<Value>) -> Compared {
    match (sql_type, given) {
        (SqlType::Text, Some(text @ Value::Text(_))) => Compared::Value(text),
        (SqlType::Text, _) => Compared::Unknown,
        (_, Some(number @ Value::Integer(_))) => Compared::Value(number),
        (_, Some(Value::Real(number))) => real(number),
        (SqlType::Real, _) => Compared::Unknown,
        (SqlType::Integer, Some(Value::Text(text))) => number_in(&text),
        (SqlType::Integer, _) => Compared::AboveAll,
    }
}

/// A whole number is compared as one, since a real has too few digits to tell large ones apart.
fn real(number: f64) -> Compared {
    match number {
        _ if number >= i64::MAX as f64 => Compared::AboveAll,
        _ if number.fract() == 0.0 => Compared::Value(Value::Integer(number as i64)),
        _ => Compared::Value(Value::Real(number)),
    }
}

/// SQLite reads a decimal literal with a sign and with spaces around it. Rust would also read `inf` and `NaN`.
fn number_in(text: &str) -> Compared {
    let literal = text.trim_matches([' ', '\t', '\n', '\x0b', '\x0c', '\r']);
    if let Ok(number) = literal.parse() {
        return Compared::Value(Value::Integer(number));
    }
    let is_decimal = literal.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b'e' | b'E'));
    literal.parse().ok().filter(|_| is_decimal).map_or(Compared::AboveAll, real)
}
