//! Golly's rule files: `.rule`, and the older `.table` and `.tree`.

mod compile;
mod layout;
mod legend;
mod lines;
mod table;
mod tree;

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use crate::neighbourhood::{HEXAGONAL_SYMMETRIES, Matrix, SQUARE_SYMMETRIES};
use crate::{CellShape, Diagram, RuleFileError};
pub(crate) use legend::Legend;
use lines::{Line, section};

#[derive(Clone, Debug)]
pub(crate) struct RuleFile {
    pub name: String,
    pub diagram: Diagram,
    pub shape: CellShape,
    pub legend: Legend,
    /// The `@TABLE` section, if the diagram cannot be written as a tree.
    table: Option<String>,
    symmetries: OnceLock<Vec<Matrix>>,
}

impl RuleFile {
    pub fn read(name: &str, text: &str) -> Result<Self, RuleFileError> {
        let lines = lines::lines(text);
        let start = Line { number: 1, text: "" };
        let is_bare = !lines.iter().any(|line| line.text.starts_with('@'));
        let bare = |setting| {
            let has = lines.iter().any(|line| line.setting(setting).is_some());
            (is_bare && has).then_some((start, &lines[..]))
        };
        let table = section(&lines, "@TABLE").or_else(|| bare("n_states"));
        let tree = section(&lines, "@TREE").or_else(|| bare("num_states"));
        // As in Golly, the first of the two sections decides.
        let table = table.filter(|(table, _)| tree.is_none_or(|it| table.number <= it.0.number));
        let (heading, (diagram, shape)) = match (table, tree) {
            (Some((heading, body)), _) => (heading, table::read(heading, body)?),
            (_, Some((heading, body))) => {
                (heading, (tree::read(heading, body)?, CellShape::Square))
            }
            _ => return start.fault("this is no rule file: it has no @TABLE or @TREE section"),
        };
        if diagram.next_cell(|_, _| 0) != 0 {
            return heading.fault("the rule changes a cell of empty space, which is not supported");
        }
        let own =
            section(&lines, "@RULE").and_then(|(line, _)| line.text.split_whitespace().nth(1));
        let name = fit_for_a_header(own.unwrap_or(name));
        let legend = Legend::read(&lines, diagram.states());
        let table = table.filter(|_| diagram.centre_and_neighbours().is_none());
        let table = table.map(|(_, body)| body.iter().flat_map(|line| [line.text, "\n"]).collect());
        Ok(Self { name, diagram, shape, legend, table, symmetries: OnceLock::new() })
    }

    /// The section of a rule file that holds its transitions.
    pub fn section(&self) -> String {
        match &self.table {
            Some(table) => format!("@TABLE\n{table}"),
            None => format!("@TREE\n{}", self.diagram.to_tree()),
        }
    }

    pub fn symmetries(&self) -> Vec<Matrix> {
        let candidates: &[Matrix] = match self.shape {
            CellShape::Hexagon => &HEXAGONAL_SYMMETRIES,
            _ => &SQUARE_SYMMETRIES,
        };
        let prove = || {
            let holds =
                |matrix: &Matrix| *matrix == candidates[0] || self.diagram.respects(*matrix);
            candidates.iter().copied().filter(holds).collect()
        };
        self.symmetries.get_or_init(prove).clone()
    }

    fn identity(&self) -> (&str, &Diagram, CellShape, &Legend) {
        (&self.name, &self.diagram, self.shape, &self.legend)
    }
}

/// A name with nothing that would end a header, start a grid or name a folder.
pub(crate) fn fit_for_a_header(name: &str) -> String {
    let is_special = |c: char| c.is_whitespace() || c.is_control() || ":/\\,".contains(c);
    if name.is_empty() { "Unnamed".into() } else { name.replace(is_special, "_") }
}

impl PartialEq for RuleFile {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for RuleFile {}

impl Hash for RuleFile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
