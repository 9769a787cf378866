//! Descriptions, from rules in the manner of Tracery: `#name#` in a text stands for one of that
//! rule's texts.

use std::collections::BTreeMap;

use super::Ending;
use super::rolls::Rolls;
use crate::text::value::{entries, expected, items, string};
use crate::text::{Mistake, Table, Value};

/// These two are of what any rule can give.
const MAX_DEPTH: usize = 16;
const MAX_BYTES: usize = 4000;
/// The culture's rule for the village's name.
pub(super) const VILLAGE: &str = "village";

#[derive(Clone, Copy)]
enum Modifier {
    Capitalize,
    Article,
    Plural,
}

impl Modifier {
    const ALL: [(&str, Self); 3] =
        [("capitalize", Self::Capitalize), ("a", Self::Article), ("s", Self::Plural)];

    fn apply(self, text: &str) -> String {
        let (first, rest) = text.split_at(text.ceil_char_boundary(1));
        match self {
            Self::Capitalize => first.to_uppercase() + rest,
            Self::Article if "aeiouAEIOU".contains(first) => format!("an {text}"),
            Self::Article => format!("a {text}"),
            Self::Plural if ["s", "x", "sh", "ch"].iter().any(|end| text.ends_with(end)) => {
                format!("{text}es")
            }
            Self::Plural => format!("{text}s"),
        }
    }
}

enum Piece {
    Words(String),
    /// By its place in [`Grammar::rules`].
    Rule(usize, Vec<Modifier>),
}

struct Rule {
    /// Whether it is of the culture, and so chosen once for a whole village.
    is_fixed: bool,
    /// The choices after each [`Ending`].
    texts: [Vec<Vec<Piece>>; 3],
}

pub(super) struct Grammar {
    names: BTreeMap<String, usize>,
    rules: Vec<Rule>,
}

impl Grammar {
    pub(super) fn read(root: &Value<'_>) -> Result<Self, Mistake> {
        let root = Table::new(root, &["culture", "rules"])?;
        let (mut names, mut typed) = (BTreeMap::new(), Vec::new());
        for (part, is_fixed) in [("culture", true), ("rules", false)] {
            for (name, value) in root.required(part, entries)? {
                if names.insert(name.to_lowercase(), typed.len()).is_some() {
                    return Err(Mistake::new(
                        value.span(),
                        "there is a rule of this name already; rename one",
                    ));
                }
                typed.push((value, is_fixed));
            }
        }
        let mut grammar = Self { names, rules: Vec::new() };
        for &(value, is_fixed) in &typed {
            let by_ending = value
                .get_ref()
                .is_table()
                .then(|| Table::new(value, &Ending::ALL.map(Ending::name)))
                .transpose()?;
            let texts = |ending: Ending| match &by_ending {
                Some(table) => table.required(ending.name(), |it| grammar.texts(it)),
                None => grammar.texts(value),
            };
            let [first, second, third] = Ending::ALL.map(texts);
            let texts = [first?, second?, third?];
            grammar.rules.push(Rule { is_fixed, texts });
        }
        let mut sizes = vec![None; typed.len()];
        if let Some(rule) =
            (0..typed.len()).find(|&rule| grammar.measure(rule, 0, &mut sizes).is_none())
        {
            let message = format!(
                "this rule leads back to itself, or through more than {MAX_DEPTH} rules, or to more than {MAX_BYTES} letters; shorten it"
            );
            return Err(Mistake::new(typed[rule].0.span(), message));
        }
        if grammar.find(VILLAGE).is_none_or(|rule| !grammar.rules[rule].is_fixed) {
            return Err(Mistake::new(
                0..0,
                format!("the [culture] needs a rule `{VILLAGE}`, for its name"),
            ));
        }
        Ok(grammar)
    }

    fn texts(&self, value: &Value<'_>) -> Result<Vec<Vec<Piece>>, Mistake> {
        if items(value).is_empty() {
            return Err(expected("at least one text", value));
        }
        items(value).iter().map(|text| self.pieces(text)).collect()
    }

    fn pieces(&self, value: &Value<'_>) -> Result<Vec<Piece>, Mistake> {
        let text = string(value)?;
        if text.matches('#').count() % 2 == 1 {
            return Err(expected("a # at both ends of each rule's name", value));
        }
        let piece = |(nth, part): (usize, &str)| {
            if nth % 2 == 0 {
                return Ok(Piece::Words(part.to_owned()));
            }
            let part = part.to_lowercase();
            let mut words = part.split('.');
            let rule = self.rule(words.next().unwrap_or_default(), value)?;
            let modifier = |word: &str| {
                let known = Modifier::ALL.into_iter().find(|it| it.0 == word).map(|it| it.1);
                known.ok_or_else(|| {
                    Mistake::unknown(value.span(), "modifier", word, &Modifier::ALL.map(|it| it.0))
                })
            };
            Ok(Piece::Rule(rule, words.map(modifier).collect::<Result<_, _>>()?))
        };
        text.split('#').enumerate().map(piece).collect()
    }

    /// The most rules that one leads through and the most letters that it gives, unless that is past the limits.
    fn measure(
        &self,
        rule: usize,
        above: usize,
        known: &mut [Option<[usize; 2]>],
    ) -> Option<[usize; 2]> {
        if known[rule].is_some() || above > MAX_DEPTH {
            return known[rule];
        }
        let [mut depth, mut longest] = [0; 2];
        for text in self.rules[rule].texts.iter().flatten() {
            let mut bytes = 0;
            for piece in text {
                bytes += match piece {
                    Piece::Words(words) => words.len(),
                    Piece::Rule(inner, modifiers) => {
                        let [below, bytes] = self.measure(*inner, above + 1, known)?;
                        depth = depth.max(below + 1);
                        // One that gives nothing still takes time.
                        bytes.max(1) + 3 * modifiers.len()
                    }
                };
            }
            longest = longest.max(bytes);
        }
        known[rule] = (depth <= MAX_DEPTH && longest <= MAX_BYTES).then_some([depth, longest]);
        known[rule]
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.names.get(name).copied()
    }

    /// The rule of a name that a value has.
    pub(super) fn rule(&self, name: &str, value: &Value<'_>) -> Result<usize, Mistake> {
        let known = || self.names.keys().map(String::as_str).collect::<Vec<_>>();
        self.find(name).ok_or_else(|| Mistake::unknown(value.span(), "rule", name, &known()))
    }
}

/// The grammar as one village speaks it.
pub(super) struct Voice<'a> {
    grammar: &'a Grammar,
    ending: Ending,
    rolls: Rolls,
    /// What each rule of the culture has come to.
    fixed: BTreeMap<usize, String>,
}

impl<'a> Voice<'a> {
    pub(super) fn new(grammar: &'a Grammar, ending: Ending, rolls: Rolls) -> Self {
        Self { grammar, ending, rolls, fixed: BTreeMap::new() }
    }

    /// Each rule of the culture, by name, with what it is in this village.
    pub(super) fn culture(&mut self) -> Vec<(String, String)> {
        let Grammar { names, rules } = self.grammar;
        names
            .iter()
            .filter(|&(_, &rule)| rules[rule].is_fixed)
            .map(|(name, &rule)| (name.clone(), self.say(rule)))
            .collect()
    }

    pub(super) fn say(&mut self, rule: usize) -> String {
        if let Some(text) = self.fixed.get(&rule) {
            return text.clone();
        }
        let Rule { is_fixed, texts } = &self.grammar.rules[rule];
        let texts = &texts[self.ending as usize];
        let pieces = texts[self.rolls.index(texts.len())].iter().map(|piece| match piece {
            Piece::Words(words) => words.clone(),
            Piece::Rule(inner, modifiers) => {
                modifiers.iter().fold(self.say(*inner), |text, it| it.apply(&text))
            }
        });
        let text: String = pieces.collect();
        self.fixed.extend(is_fixed.then(|| (rule, text.clone())));
        text
    }
}
