//! Chooses a plan, and says what it will cost. The unit is the handing of one row to SQLite.

use gyrfalcon_store::{Access, CODE_COST, ColumnId, DETOUR_COST, Direction, Estimate, Order, Result, Search, Shape};
use gyrfalcon_store::{SqlType, Term, Value, View};

use super::{Filter, Operator, Plan};

/// `ORDER BY a, b` takes `a` from an index, and sorts the rows that share an `a` in memory. A table with more rows
/// than this is left to SQLite's sorter, which can spill to disk.
const MOST_ROWS_TO_SORT: f64 = 1e6;

/// Fewer rows than this are grouped by SQLite, in no time either way.
const FEWEST_ROWS_TO_SORT: f64 = 32.0;

/// Sorting one row by its code.
const SORT_COST: f64 = 1.0;
const SEEK_COST: f64 = 3.0;
/// Testing a row that comes in the order of another column, and so lies far from the last.
const SCATTERED_COST: f64 = 0.6;
/// About what it costs SQLite to set a sorter up.
const SMALL_COST: f64 = 50.0;
/// How many values an `IN` is taken to have, which is SQLite's own guess too.
const LIST_LENGTH: f64 = 25.0;

/// A usable term of the `WHERE` clause.
pub(crate) struct Constraint {
    /// Its number in SQLite's list.
    pub position: usize,
    pub column: ColumnId,
    pub operator: Operator,
    pub collation: Collation,
    pub operand: Operand,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Collation {
    Binary,
    /// SQLite's own, which ignores the case of English letters.
    NoCase,
    Bsl,
    Other,
}

/// What a column is compared with.
#[derive(PartialEq)]
pub(crate) enum Operand {
    /// A literal; `None` for a blob.
    Constant(Option<Value>),
    /// A parameter, a column of another table, or an expression.
    Varying,
    /// The values of an `IN`, for each of which the search runs again.
    List,
    /// Any of those: SQLite before 3.38 does not say.
    Untold,
}

#[derive(Clone)]
pub(crate) struct Choice {
    pub plan: Plan,
    /// The constraints whose values the plan takes, each with whether SQLite need not check it.
    pub positions: Vec<(usize, bool)>,
    pub rows: f64,
    pub cost: f64,
}

/// A filter that a plan could take.
struct Candidate<'c> {
    filter: Filter,
    first: &'c Constraint,
    upper: Option<&'c Constraint>,
    estimate: Estimate,
}

impl Choice {
    fn in_order(mut self, order: Order, cost: f64) -> Self {
        self.plan.order = order;
        self.cost += cost;
        self
    }
}

impl Constraint {
    fn has_one_value(&self) -> bool {
        matches!(self.operand, Operand::Constant(_)) || matches!(self.operator, Operator::IsNull | Operator::IsNotNull)
    }

    fn is_equality(&self) -> bool {
        matches!(self.operator, Operator::Equal | Operator::Is)
    }

    fn may_be_list(&self) -> bool {
        self.operator == Operator::Equal && matches!(self.operand, Operand::List | Operand::Untold)
    }

    /// Whether the table can apply the term without losing a row that its collation would let pass.
    fn fits(&self, view: View) -> bool {
        let table = view.table();
        let is_text = table.sql_type(self.column) == SqlType::Text;
        match self.operator {
            Operator::IsNull | Operator::IsNotNull => true,
            Operator::Like => is_text,
            _ if !is_text => true,
            _ if table.may_spell_numbers(self.column) && !self.suits_numeric_text() => false,
            // What is equal byte by byte, or apart from the case of English letters, is equal without case too.
            Operator::Equal | Operator::Is => self.collation != Collation::Other,
            _ if table.is_caseless(self.column) => self.collation == Collation::Bsl,
            _ => self.collation == Collation::Binary,
        }
    }

    /// SQLite does not say whether it will compare as numbers, where `01` equals 1. After `=` and `IS` it checks our
    /// rows in the right way, but after `IN` it does not, and it passes a part of `(a, b) IN …` off as `=`.
    fn suits_numeric_text(&self) -> bool {
        let is_text_constant = matches!(self.operand, Operand::Constant(Some(Value::Text(_))));
        self.operator == Operator::Is || self.operator == Operator::Equal && is_text_constant
    }
}

impl<'c> Candidate<'c> {
    fn new(view: View, first: &'c Constraint, upper: Option<&'c Constraint>) -> Result<Self> {
        let shape = match first.operator {
            Operator::Equal | Operator::Is => Shape::Equal,
            Operator::Like => Shape::Like,
            Operator::IsNull => Shape::Null,
            Operator::IsNotNull => Shape::NotNull,
            _ if upper.is_some() => Shape::Between,
            _ => Shape::OneBound,
        };
        let sql_type = view.table().sql_type(first.column);
        let ignores_case = sql_type == SqlType::Text && first.is_equality() && first.collation != Collation::Binary;
        let mut term = Term { column: first.column, shape, ignores_case, is_required: false };
        term.is_required = matches!(shape, Shape::Null | Shape::NotNull)
            || sql_type == SqlType::Integer && view.is_coded(&term) && !first.may_be_list();
        let filter = Filter { term, sql_type, operator: first.operator, upper: upper.map(|upper| upper.operator) };
        let constants = [first].into_iter().chain(upper).map(|each| match &each.operand {
            Operand::Constant(value) if shape != Shape::Like => Some(value.clone()),
            _ => None,
        });
        let test = constants.collect::<Option<Vec<_>>>().and_then(|values| filter.test(&values));
        Ok(Self { filter, first, upper, estimate: view.estimate(&term, test.as_ref())? })
    }

    /// The rows and the cost of finding them, if this filter is the one that does.
    fn leading(&self, total: f64) -> Estimate {
        let Estimate { rows, finding } = self.estimate;
        match self.first.operand {
            Operand::List => Estimate {
                rows: (rows * LIST_LENGTH).min(total / 2.0).max(rows),
                finding: finding + (SEEK_COST * LIST_LENGTH).min(total / 8.0),
            },
            // A search that repeats gets an index in memory, so its pass is shared by all its runs. SQLite cannot be
            // told of a cost that is paid once, nor does it say how many runs there will be: this lies between one and
            // very many. Even where all rows have one value, a search for any other ends at once, and so beats a scan.
            Operand::Varying | Operand::Untold if self.first.is_equality() => {
                Estimate { rows: rows.min(total / 2.0), finding: finding.sqrt() }
            }
            _ => self.estimate,
        }
    }

    /// Whether it is worth taking beside another: it is tested by codes, or may turn out to be the better one.
    fn can_follow(&self, view: View, is_ordered: bool) -> bool {
        let term = &self.filter.term;
        let may_lead = match term.shape {
            Shape::Equal if self.first.operand == Operand::Varying => true,
            Shape::Null | Shape::NotNull | Shape::Like => false,
            _ => view.access_for(term) == Access::Index,
        };
        !self.first.may_be_list() && (view.is_coded(term) || may_lead && !is_ordered)
    }
}

/// The cheapest plan, counting the cost of a sort if it leaves one to SQLite.
pub(crate) fn choose(
    view: View,
    constraints: &[Constraint],
    order: &[(ColumnId, Direction)],
    is_grouping: bool,
) -> Result<Choice> {
    let total = view.len() as f64;
    let candidates = candidates(view, constraints)?;
    let indexed = order.first().map(|&(column, _)| column).filter(|&first| {
        let can_sort =
            total <= MOST_ROWS_TO_SORT && order.iter().all(|&(column, _)| view.access(column) != Access::Evaluate);
        view.access(first) == Access::Index && (order.len() == 1 || can_sort)
    });
    // A search that runs once for each of many values gives SQLite no order that it could use.
    let runs_once = || constraints.iter().all(Constraint::has_one_value);
    let sortable = match *order {
        [(column, Direction::Ascending)] if is_grouping && view.has_ordered_codes(column) && runs_once() => {
            Some(column)
        }
        _ => None,
    };

    let mut cheapest = (f64::INFINITY, led_by(view, None, &candidates, false));
    let mut consider = |choice: Choice| {
        let is_left_to_sort = !order.is_empty() && choice.plan.order == Order::Any;
        let sorting_cost = SMALL_COST + choice.rows * (choice.rows + 2.0).log2() / 4.0;
        let cost = choice.cost + if is_left_to_sort { sorting_cost } else { 0.0 };
        if cost < cheapest.0 {
            cheapest = (cost, choice);
        }
    };
    for leader in [None].into_iter().chain(candidates.iter().map(Some)) {
        let detour = indexed.and_then(|column| match leader.map(|leader| &leader.filter.term) {
            Some(term) => (term.column == column && view.access_for(term) == Access::Index).then_some(0.0),
            None => Some(view.detour(column).map_or(0.0, |(rows, _)| rows as f64 * DETOUR_COST)),
        });
        if let Some(detour) = detour {
            consider(led_by(view, leader, &candidates, true).in_order(Order::Indexed(order.to_vec()), detour));
        }
        let unordered = led_by(view, leader, &candidates, false);
        if let Some(column) = sortable.filter(|_| unordered.rows >= FEWEST_ROWS_TO_SORT) {
            consider(unordered.clone().in_order(Order::Sorted(column), unordered.rows * SORT_COST));
        }
        consider(unordered);
    }
    Ok(cheapest.1)
}

/// A filter for each constraint that fits, but one for a lower and an upper bound together.
fn candidates<'c>(view: View, constraints: &'c [Constraint]) -> Result<Vec<Candidate<'c>>> {
    let (mut uppers, others): (Vec<_>, Vec<_>) =
        constraints.iter().filter(|each| each.fits(view)).partition(|each| each.operator.is_upper());
    let mut candidates = Vec::new();
    for first in others {
        let partner = uppers.iter().position(|upper| first.operator.is_lower() && upper.column == first.column);
        candidates.push(Candidate::new(view, first, partner.map(|at| uppers.remove(at)))?);
    }
    for upper in uppers {
        candidates.push(Candidate::new(view, upper, None)?);
    }
    Ok(candidates)
}

/// The plan in which one filter, or a scan, finds the rows, and the others that are worth it narrow them.
fn led_by(view: View, leader: Option<&Candidate>, candidates: &[Candidate], is_ordered: bool) -> Choice {
    let total = view.len() as f64;
    let found = leader.map_or(Estimate { rows: total, finding: 0.0 }, |leader| leader.leading(total));
    let is_follower = |other: &&Candidate| {
        (leader.is_some() || is_ordered)
            && leader.is_none_or(|leader| leader.first.position != other.first.position)
            && other.can_follow(view, is_ordered)
    };
    let followers: Vec<_> = candidates.iter().filter(is_follower).take(Search::MOST_TERMS - 1).collect();
    // Conditions tend to go together, so each further one counts for less than it would alone.
    let share: f64 = followers.iter().map(|each| (each.estimate.rows / total.max(1.0)).min(1.0).sqrt()).product();
    let rows = found.rows * share;
    let testing = match (followers.is_empty(), is_ordered) {
        (true, _) => 0.0,
        (false, true) => found.rows * SCATTERED_COST,
        (false, false) => found.rows * CODE_COST,
    };
    let taken = || leader.into_iter().chain(followers.iter().copied());
    let positions = taken().flat_map(|each| {
        [each.first].into_iter().chain(each.upper).map(|used| (used.position, each.filter.term.is_required))
    });
    Choice {
        plan: Plan { filters: taken().map(|each| each.filter).collect(), order: Order::Any },
        positions: positions.collect(),
        rows,
        cost: SEEK_COST + found.finding + testing + rows,
    }
}
