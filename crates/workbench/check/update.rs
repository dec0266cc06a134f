//! Recording results in a rule file without disturbing the rest of it.

use std::fs;
use std::path::Path;

use ca_pattern::Cells;
use toml_edit::{DocumentMut, Item, RawString, TableLike, Value};

use super::{Difference, Verdict};
use crate::{Error, Result, write_file};

/// Cells are recorded as a picture up to this width and height, and beyond it as RLE.
const LARGEST_PICTURE: (i64, i64) = (60, 20);
const RLE_LINE: usize = 70;

pub(super) fn record(text: &str, verdicts: &[Verdict]) -> Result<String> {
    let mut document: DocumentMut = text.parse().map_err(Error::input)?;
    for (number, verdict) in verdicts.iter().enumerate() {
        let claim = document.get_mut("claim").and_then(|claims| claims.get_mut(number));
        let claim = claim.and_then(Item::as_table_like_mut);
        let claim = claim.ok_or_else(|| Error::input("the verdicts belong to another file"))?;
        for Difference { field, actual, .. } in &verdict.differences {
            match (actual, &verdict.actual_cells) {
                (serde_json::Value::Null, _) => remove(claim, field),
                (_, Some(cells)) if *field == "cells" => set(claim, field, drawn(cells).into()),
                (serde_json::Value::String(text), _) => set(claim, field, text.into()),
                // TOML's integers end at 64 bits.
                (number, _) => {
                    set(
                        claim,
                        field,
                        number.as_i64().map_or(number.to_string().into(), Into::into),
                    );
                }
            }
        }
    }
    Ok(document.to_string())
}

fn set(claim: &mut dyn TableLike, field: &str, mut value: Value) {
    match claim.get_mut(field).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(claim.insert(field, value.into())),
    }
}

/// Removes a field that no longer applies. Its comments move to above the pattern.
fn remove(claim: &mut dyn TableLike, field: &str) {
    let text = |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or("").to_owned();
    let above = text(claim.key(field).and_then(|key| key.leaf_decor().prefix()));
    let value = claim.remove(field);
    let beside = text(value.as_ref().and_then(Item::as_value).and_then(|it| it.decor().suffix()));
    let comments = above.lines().chain(beside.lines()).map(str::trim).filter(|it| !it.is_empty());
    let comments: String = comments.map(|comment| format!("{comment}\n")).collect();
    if let Some(mut pattern) = claim.key_mut("pattern").filter(|_| !comments.is_empty()) {
        let own = text(pattern.leaf_decor().prefix());
        pattern.leaf_decor_mut().set_prefix(own + &comments);
    }
}

fn drawn(cells: &Cells) -> String {
    let (width, height) = cells.bounds().map_or((0, 0), |bounds| (bounds.width, bounds.height));
    let fits = width <= LARGEST_PICTURE.0 && (2..=LARGEST_PICTURE.1).contains(&height);
    if fits && cells.max_state() == 1 {
        return format!("{}\n", cells.to_picture().trim_end());
    }
    let mut lines = vec![String::new()];
    for row in cells.to_rle().split_inclusive('$') {
        match lines.last_mut() {
            Some(line) if line.is_empty() || line.len() + row.len() <= RLE_LINE => {
                line.push_str(row)
            }
            _ => lines.push(row.to_owned()),
        }
    }
    lines.join("\n")
}

/// Replaces the text `old`, keeping the file's line ends and byte-order mark.
pub(super) fn save(path: &Path, old: &str, new: &str) -> Result<()> {
    if crate::Preset::load(path)?.toml != old {
        return Err(Error::input(format!("{} changed while it was being checked", path.display())));
    }
    let bytes = fs::read(path).map_err(|cause| Error::io("read", path, &cause))?;
    let mark = if bytes.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" };
    let line_end = if bytes.contains(&b'\r') { "\r\n" } else { "\n" };
    write_file(path, |out| write!(out, "{mark}{}", new.replace('\n', line_end)))
}
