//! Single values, each with the message for getting it wrong.

use std::fmt::Display;
use std::ops::RangeInclusive;

use toml::de::DeValue;

use super::{Mistake, Value};

/// The most characters in a name or a tag.
const MAX_WORD_LENGTH: usize = 64;

pub(crate) fn expected(what: &str, value: &Value<'_>) -> Mistake {
    Mistake::new(value.span(), format!("expected {what}"))
}

/// Names and tags are single words, so that commands and expressions can hold them unquoted.
pub(crate) fn is_word(text: &str) -> bool {
    let allowed = |c: char| match c {
        '_' | '-' => true,
        _ => !(c.is_ascii_punctuation() || c.is_whitespace() || c.is_control()),
    };
    (1..=MAX_WORD_LENGTH).contains(&text.chars().count()) && text.chars().all(allowed)
}

pub(crate) fn string<'a>(value: &'a Value<'_>) -> Result<&'a str, Mistake> {
    value.get_ref().as_str().ok_or_else(|| expected("text in quotes", value))
}

pub(crate) fn word(value: &Value<'_>) -> Result<String, Mistake> {
    let word = value.get_ref().as_str().map(str::to_lowercase).filter(|text| is_word(text));
    let what = || format!("one word in quotes: up to {MAX_WORD_LENGTH} letters, digits, _ or -");
    word.ok_or_else(|| expected(&what(), value))
}

/// The option that a word names.
pub(crate) fn choice<T: Copy>(
    value: &Value<'_>,
    what: &str,
    options: &[T],
    name: impl Fn(T) -> &'static str,
) -> Result<T, Mistake> {
    let (typed, names) = (word(value)?, options.iter().map(|&option| name(option)));
    let found = options.iter().copied().find(|&option| name(option) == typed);
    found.ok_or_else(|| Mistake::unknown(value.span(), what, &typed, &names.collect::<Vec<_>>()))
}

pub(crate) fn flag(value: &Value<'_>) -> Result<bool, Mistake> {
    value.get_ref().as_bool().ok_or_else(|| expected("true or false", value))
}

/// `None` for the value `false`, which turns off something inherited.
pub(crate) fn unless_false<T>(
    value: &Value<'_>,
    parse: impl FnOnce() -> Result<T, Mistake>,
) -> Result<Option<T>, Mistake> {
    (value.get_ref().as_bool() != Some(false)).then(parse).transpose()
}

/// A list's items. Anything else stands for a list of itself.
pub(crate) fn items<'a>(value: &'a Value<'a>) -> &'a [Value<'a>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| items)
}

/// The keys and the values of a table whose keys are the user's own.
pub(crate) fn entries<'a>(value: &'a Value<'a>) -> Result<Vec<(&'a str, &'a Value<'a>)>, Mistake> {
    let table = value.get_ref().as_table().ok_or_else(|| expected("a table", value))?;
    Ok(table.iter().map(|(key, value)| (&**key.get_ref(), value)).collect())
}

pub(crate) fn pair<'a, T>(
    value: &'a Value<'a>,
    example: &str,
    parse: impl Fn(&'a Value<'a>) -> Result<T, Mistake>,
) -> Result<[T; 2], Mistake> {
    match items(value) {
        [first, second] => Ok([parse(first)?, parse(second)?]),
        _ => Err(expected(&format!("a list of two, such as {example}"), value)),
    }
}

fn integer(value: &Value<'_>) -> Option<i128> {
    let integer = value.get_ref().as_integer()?;
    i128::from_str_radix(integer.as_str(), integer.radix()).ok()
}

pub(crate) fn number(value: &Value<'_>, range: RangeInclusive<f32>) -> Result<f32, Mistake> {
    let number = match value.get_ref() {
        DeValue::Float(float) => float.as_str().parse().ok(),
        _ => integer(value).map(|whole| whole as f32),
    };
    within(number, &range, "a number", value)
}

/// A number from 0 to 1.
pub(crate) fn share(value: &Value<'_>) -> Result<f32, Mistake> {
    number(value, 0.0..=1.0)
}

pub(crate) fn whole<T: TryFrom<i128> + PartialOrd + Display>(
    value: &Value<'_>,
    range: RangeInclusive<T>,
) -> Result<T, Mistake> {
    within(integer(value).and_then(|whole| whole.try_into().ok()), &range, "a whole number", value)
}

fn within<T: PartialOrd + Display>(
    number: Option<T>,
    range: &RangeInclusive<T>,
    what: &str,
    value: &Value<'_>,
) -> Result<T, Mistake> {
    let what = || format!("{what} from {} to {}, without quotes", range.start(), range.end());
    number.filter(|number| range.contains(number)).ok_or_else(|| expected(&what(), value))
}
