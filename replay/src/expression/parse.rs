//! The grammar. `not` binds tightest, then `and`, then `or`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use siltworks::{CellPos, CellRect};
use winnow::ascii::{dec_int, dec_uint, multispace0};
use winnow::combinator::{
    alt, cut_err, delimited, eof, fail, not, opt, preceded, repeat, separated, separated_pair,
    terminated,
};
use winnow::error::{ContextError, ErrMode};
use winnow::token::take_while;
use winnow::{ModalResult, Parser};

use super::{ExpressionError, Node, Quantity, Test};

pub(super) const MAX_LENGTH: usize = 16 << 10;
pub(super) const MAX_DEPTH: i32 = 64;

/// Its context is what was expected.
type Error = ContextError<&'static str>;
type Parsed<T> = ModalResult<T, Error>;

pub(super) fn parse(text: &str) -> Result<Node<Test>, ExpressionError> {
    let mut depths = text.bytes().scan(0, |depth, byte| {
        *depth += i32::from(byte == b'(') - i32::from(byte == b')');
        Some(*depth)
    });
    if text.len() > MAX_LENGTH || depths.any(|depth| depth > MAX_DEPTH) {
        return Err(ExpressionError::TooLarge);
    }
    delimited(multispace0, any_of, need("`and`, `or` or the end", eof)).parse(text).map_err(
        |error| {
            let expected = error.inner().context().next().copied().unwrap_or_default().to_owned();
            ExpressionError::Syntax { column: text[..error.offset()].chars().count() + 1, expected }
        },
    )
}

fn any_of(text: &mut &str) -> Parsed<Node<Test>> {
    separated(1.., all_of, keyword("or")).map(Node::Any).parse_next(text)
}

fn all_of(text: &mut &str) -> Parsed<Node<Test>> {
    separated(1.., negation, keyword("and")).map(Node::All).parse_next(text)
}

fn negation(text: &mut &str) -> Parsed<Node<Test>> {
    let nots: usize = repeat(0.., keyword("not")).parse_next(text)?;
    let node = alt((
        delimited(token("("), any_of, need("`and`, `or` or `)`", token(")"))),
        keyword("broken").value(Node::Leaf(Test::Broken)),
        cell_test,
        (
            quantity,
            need("one of < <= == != >= >", relation),
            need("a whole number", token(terminated(dec_uint, not(".")))),
        )
            .map(|(quantity, relation, number)| {
                Node::Leaf(Test::Compare(quantity, relation, number))
            }),
        need(
            "count(...), cell(X,Y), tick, awake_chunks, bodies, max_body_speed, health, game(...), broken, not or (",
            fail,
        ),
    ))
    .parse_next(text)?;
    Ok(negated_if(nots % 2 == 1, node))
}

fn cell_test(text: &mut &str) -> Parsed<Node<Test>> {
    let pos = preceded(keyword("cell"), bracketed(place)).parse_next(text)?;
    let differs =
        need("== or !=", token(alt(("==".value(false), "!=".value(true))))).parse_next(text)?;
    Ok(negated_if(differs, Node::Leaf(Test::CellIs(pos, material(text)?))))
}

fn negated_if(negate: bool, node: Node<Test>) -> Node<Test> {
    if negate { Node::Not(Box::new(node)) } else { node }
}

fn quantity(text: &mut &str) -> Parsed<Quantity> {
    let area = separated_pair(place, need("`..` between two corners", token("..")), place);
    let counted =
        (material, opt(preceded(keyword("in"), area.map(|(a, b)| CellRect::spanning(a, b)))));
    alt((
        preceded(keyword("count"), bracketed(counted))
            .map(|(name, area)| Quantity::Count(name, area)),
        preceded(keyword("game"), bracketed(need("a field's name", word)))
            .map(|name: &str| Quantity::Game(name.to_owned())),
        alt((
            keyword("health").value(Quantity::Health),
            keyword("creatures").value(Quantity::Creatures),
        )),
        keyword("tick").value(Quantity::Tick),
        keyword("awake_chunks").value(Quantity::AwakeChunks),
        keyword("particles").value(Quantity::Particles),
        keyword("bodies").value(Quantity::Bodies),
        keyword("joints").value(Quantity::Joints),
        keyword("max_body_speed").value(Quantity::MaxBodySpeed),
    ))
    .parse_next(text)
}

fn relation(text: &mut &str) -> Parsed<&'static [Ordering]> {
    token(alt((
        "<=".value(&[Less, Equal][..]),
        ">=".value(&[Greater, Equal][..]),
        "==".value(&[Equal][..]),
        "!=".value(&[Less, Greater][..]),
        "<".value(&[Less][..]),
        ">".value(&[Greater][..]),
    )))
    .parse_next(text)
}

fn place(text: &mut &str) -> Parsed<CellPos> {
    let pair = separated_pair(token(dec_int), token(","), token(dec_int));
    need("a place, such as 40,17", pair).map(|(x, y)| CellPos::new(x, y)).parse_next(text)
}

fn material(text: &mut &str) -> Parsed<String> {
    need("a material's name", word).map(str::to_owned).parse_next(text)
}

fn word<'a>(text: &mut &'a str) -> Parsed<&'a str> {
    let in_word =
        |c: char| matches!(c, '_' | '-') || !(c.is_ascii_punctuation() || c.is_whitespace());
    token(take_while(1.., in_word)).parse_next(text)
}

fn keyword<'a>(keyword: &'static str) -> impl Parser<&'a str, (), ErrMode<Error>> {
    word.verify(move |word: &str| word == keyword).void()
}

fn bracketed<'a, T>(
    inside: impl Parser<&'a str, T, ErrMode<Error>>,
) -> impl Parser<&'a str, T, ErrMode<Error>> {
    delimited(need("`(`", token("(")), inside, need("`)`", token(")")))
}

fn token<'a, T>(
    parser: impl Parser<&'a str, T, ErrMode<Error>>,
) -> impl Parser<&'a str, T, ErrMode<Error>> {
    terminated(parser, multispace0)
}

/// Nothing else can come here.
fn need<'a, T>(
    what: &'static str,
    parser: impl Parser<&'a str, T, ErrMode<Error>>,
) -> impl Parser<&'a str, T, ErrMode<Error>> {
    cut_err(parser.context(what))
}
