//! The `@RULE` sections that may follow patterns in their file.

use std::sync::Arc;

use super::RuleSection;
use super::lines::{Line, Lines};
use super::rle_header::is_header;
use crate::text::printable;

/// Each stretch of the file that is no rule, with the rule that follows it or else precedes it.
pub(super) fn split(lines: Lines) -> Vec<(Lines, Option<Arc<RuleSection>>)> {
    if !lines.mention("@RULE") {
        return vec![(lines, None)];
    }
    // Until its transitions begin a rule is free text, which may quote a pattern.
    let (mut in_rule, mut in_transitions) = (false, false);
    let parts = lines.split(|line| {
        let text = line.text;
        in_transitions |= in_rule && (text.starts_with("@TABLE") || text.starts_with("@TREE"));
        let starts_pattern =
            is_header(text) || text.starts_with("#CXRLE") || text.starts_with("[M2]");
        let is_edge = name(line).is_some() || in_transitions && starts_pattern;
        if is_edge {
            (in_rule, in_transitions) = (!starts_pattern, false);
        }
        is_edge
    });
    let mut stretches: Vec<(Lines, Option<Arc<RuleSection>>)> = Vec::new();
    let (mut last, mut awaits_rule) = (None, false);
    for part in parts {
        match section(part.clone()) {
            Some(section) => last = Some(Arc::new(section)),
            None if part.clone().all(|line| line.text.is_empty()) => continue,
            None => {
                stretches.push((part, last.clone()));
                awaits_rule = true;
                continue;
            }
        }
        if let Some((_, rule)) = stretches.last_mut().filter(|_| std::mem::take(&mut awaits_rule)) {
            rule.clone_from(&last);
        }
    }
    stretches
}

fn name<'a>(line: &Line<'a>) -> Option<&'a str> {
    let rest = line.text.strip_prefix("@RULE")?;
    rest.split_whitespace().next().filter(|_| rest.starts_with([' ', '\t']))
}

fn section(lines: Lines) -> Option<RuleSection> {
    let first = lines.clone().next()?;
    let name = printable(name(&first)?);
    let text = lines.take_while(|line| !line.is_fence).flat_map(|line| [line.text, "\n"]).collect();
    Some(RuleSection { name, line: first.number, text })
}
