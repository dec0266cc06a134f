//! Tells an expression from the other forms of a PATTERN, which come first.

use ca_pattern::is_apgcode;

use super::syntax::{Atom, METHODS, OPERATORS, parse, split_atom, split_name};
use crate::BuiltinPattern;

/// Whether an argument that names no file is meant as an expression, rightly written or not.
pub(super) fn is_expression(argument: &str) -> bool {
    let text = argument.trim();
    if text.contains('\n') || BuiltinPattern::named(text).is_some() {
        return false;
    }
    if text.starts_with(['(', '"']) {
        return true;
    }
    let Some((atom, rest)) = split_atom(text) else {
        return !text.contains('!') && !text.starts_with('[') && has_expression_syntax(text);
    };
    let method = rest.trim_start().strip_prefix('.').map(split_name);
    let sign = OPERATORS.into_iter().map(|it| it.0).find(|&it| rest.trim_start().starts_with(it));
    match atom {
        // Anything may follow RLE, so a remark after a dash or a full stop stays a remark.
        Atom::Rle(_) => match (method, sign) {
            (Some((name, _)), _) => !name.is_empty(),
            (_, Some('-')) => parse(text).is_ok(),
            _ => sign.is_some(),
        },
        Atom::Word(word) if is_apgcode(word) => method.is_some() || sign.is_some(),
        Atom::Word(word) if BuiltinPattern::named(word).is_some() => {
            let is_extension = |name| ca_pattern::Format::from_file_name(name).is_some();
            let is_symbol = |c: char| !c.is_alphanumeric() && !"./\\".contains(c);
            let goes_on = rest.trim_start().starts_with(is_symbol) || method.is_some();
            let is_file =
                is_extension(text) || text.contains('!') && sign.is_none() && method.is_none();
            goes_on && !is_file || has_expression_syntax(text)
        }
        // With a `!`, this may be a whole RLE file on one line.
        _ => has_expression_syntax(text) && (!text.contains('!') || parse(text).is_ok()),
    }
}

/// Whether it has a method, or an operator that a file's name is unlikely to have.
fn has_expression_syntax(text: &str) -> bool {
    let is_method = |after: &str| METHODS.iter().any(|(name, _)| *name == split_name(after).0);
    text.split('.').skip(1).any(is_method)
        || [" + ", " & ", " ^ "].iter().any(|it| text.contains(it))
}
