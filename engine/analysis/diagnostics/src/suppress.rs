//! The comments that silence findings: ours, BSL Language Server's and EDT's.

use std::ops::RangeInclusive;

use foldhash::HashMap;
use gyrfalcon_bsl::{Directive, Kind, Node, Outline, parse};
use gyrfalcon_text::{Lines, fold};

use crate::nodes::{branches, is, is_block, statements};

/// The name under which a `BSLLS-off` is kept.
const EVERY_RULE: &str = "";

/// Lines, for a question about any one of them.
#[derive(Default)]
struct LineSet(Vec<RangeInclusive<u32>>);

impl LineSet {
    /// Sorts the ranges and joins those that overlap, as [`LineSet::contains`] needs.
    fn settle(&mut self) {
        self.0.sort_by_key(|range| *range.start());
        self.0.dedup_by(|next, kept| {
            let overlaps = next.start() <= kept.end();
            if overlaps {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            overlaps
        });
    }

    fn contains(&self, line: u32) -> bool {
        self.0.get(self.0.partition_point(|range| *range.end() < line)).is_some_and(|range| range.contains(&line))
    }
}

/// Which lines of one file its comments take out of which checks.
#[derive(Default)]
pub struct Suppressions {
    /// By our id, for `gyrfalcon:ignore` with a reason.
    ours: HashMap<String, LineSet>,
    /// The same for comments that lack one.
    reasonless: HashMap<String, LineSet>,
    /// By the peer's name in lower case.
    peers: HashMap<String, LineSet>,
    /// The lines of `&ИзменениеИКонтроль` methods that are not inserted.
    copied: LineSet,
}

impl Suppressions {
    /// Reads the text of a module. In XML it finds only our own comments.
    pub fn of(text: &str) -> Self {
        let mut all = Self::default();
        let lines: Vec<_> = text.lines().map(str::trim).collect();
        if text.contains("gyrfalcon:") {
            all.read_ours(&lines);
        }
        if names_language_server(text) {
            all.read_language_server(&lines);
        }
        all.read_with_tree(text, &lines);
        let sets = all.ours.values_mut().chain(all.reasonless.values_mut()).chain(all.peers.values_mut());
        sets.chain([&mut all.copied]).for_each(LineSet::settle);
        all
    }

    /// Whether a comment silences a check at a line. `peers` are the names that the check has in other tools.
    pub fn silences(&self, line: u32, check_id: &str, peers: &[impl AsRef<str>]) -> bool {
        let is_off = |name: &str| self.peers.get(name).is_some_and(|lines| lines.contains(line));
        let is_in_language_server = |name: &str| name.starts_with(|c: char| c.is_ascii_uppercase());
        self.ours.get(check_id).is_some_and(|lines| lines.contains(line))
            || peers
                .iter()
                .map(AsRef::as_ref)
                .any(|name| is_off(&name.to_ascii_lowercase()) || is_in_language_server(name) && is_off(EVERY_RULE))
    }

    /// Whether a `gyrfalcon:ignore` would silence a check at a line if it gave a reason.
    pub fn lacks_reason(&self, line: u32, check_id: &str) -> bool {
        self.reasonless.get(check_id).is_some_and(|lines| lines.contains(line))
    }

    /// Whether a line is one that an `&ИзменениеИКонтроль` method has to repeat from the method that it changes.
    pub fn is_copied(&self, line: u32) -> bool {
        self.copied.contains(line)
    }

    /// Our comment holds for its own line, and from a line of its own down to the next line of code.
    fn read_ours(&mut self, lines: &[&str]) {
        let is_preamble = |line: &str| ["//", "&", "<!--"].iter().any(|start| line.starts_with(start));
        let mut next_code = lines.len() as u32 + 1;
        for (at, line) in lines.iter().enumerate().rev() {
            let number = at as u32 + 1;
            if !is_preamble(line) {
                next_code = number;
            }
            if let Some((ids, has_reason)) = our_comment(line) {
                let sets = if has_reason { &mut self.ours } else { &mut self.reasonless };
                ids.split(',').for_each(|id| sets.entry(id.to_owned()).or_default().0.push(number..=next_code));
            }
        }
    }

    fn read_language_server(&mut self, lines: &[&str]) {
        let mut open = HashMap::<String, Vec<u32>>::default();
        for (line, number) in lines.iter().zip(1..) {
            let Some((code, comment)) = split_comment(line) else { continue };
            for (name, is_off) in switches(comment) {
                let range = match (is_off, code.is_empty()) {
                    (true, true) => {
                        open.entry(name).or_default().push(number);
                        continue;
                    }
                    (true, false) => Some(number..=number),
                    (false, _) => open.get_mut(&name).and_then(Vec::pop).map(|first| first..=number),
                };
                self.peers.entry(name).or_default().0.extend(range);
            }
        }
        for (name, firsts) in open {
            self.peers.entry(name).or_default().0.extend(firsts.into_iter().map(|first| first..=u32::MAX));
        }
    }

    /// Reads what is tied to statements and methods. A module that has nothing of the kind is not parsed.
    fn read_with_tree(&mut self, text: &str, lines: &[&str]) {
        const CHANGES: [&str; 2] = ["ИзменениеИКонтроль", "ChangeAndValidate"];
        let is_change = |line: &&str| {
            let name = line.strip_prefix('&').and_then(|rest| rest.split('(').next());
            name.is_some_and(|name| is(name.trim(), CHANGES))
        };
        if !text.contains("@skip-check") && !lines.iter().any(is_change) {
            return;
        }
        let syntax = parse(text);
        let breaks = Lines::new(text);
        let lines_of = |node: Node| breaks.line(node.span().start)..=breaks.line(node.span().end.saturating_sub(1));
        let mut units = Vec::new();
        collect_units(syntax.root(text), &mut |node| units.push(lines_of(node)));
        units.sort_by_key(|unit| (*unit.start(), std::cmp::Reverse(*unit.end())));

        let mut next_code = u32::MAX;
        for (at, line) in lines.iter().enumerate().rev() {
            if !line.is_empty() && !line.starts_with("//") && !line.starts_with('#') {
                next_code = at as u32 + 1;
            }
            for id in split_comment(line).into_iter().flat_map(|(_, comment)| skipped_checks(comment)) {
                self.peers.entry(id.to_ascii_lowercase()).or_default().0.push(unit_at(&units, next_code));
            }
        }

        for method in Outline::new(&syntax, text).methods {
            if method.annotations.iter().any(|annotation| is(annotation.name, CHANGES)) {
                let mut is_inserted = false;
                for number in lines_of(method.node) {
                    match lines.get(number as usize - 1).and_then(|line| Directive::parse(line)) {
                        Some(Directive::Insert) => is_inserted = true,
                        Some(Directive::EndInsert) => is_inserted = false,
                        _ => self.copied.0.extend((!is_inserted).then_some(number..=number)),
                    }
                }
            }
        }
    }
}

/// Visits the methods, statements and later branches below a block.
fn collect_units<'a>(block: Node<'a>, visit: &mut impl FnMut(Node<'a>)) {
    let methods = block.children().filter(|child| child.kind() == Kind::Method);
    for unit in methods.chain(statements(block)) {
        visit(unit);
        if is_block(unit.kind()) {
            branches(unit).skip(1).for_each(&mut *visit);
            branches(unit).for_each(|branch| collect_units(branch, visit));
        }
    }
}

/// The outermost unit that begins on a line, or else the last one that began above it if it reaches that far.
fn unit_at(units: &[RangeInclusive<u32>], line: u32) -> RangeInclusive<u32> {
    let next = units.partition_point(|unit| *unit.start() < line);
    let beginning = units.get(next).filter(|unit| *unit.start() == line);
    beginning.or(units[..next].last().filter(|unit| unit.contains(&line))).cloned().unwrap_or(line..=line)
}

/// The code of a trimmed line and its comment. A line that begins with `|` begins inside a string.
fn split_comment(line: &str) -> Option<(&str, &str)> {
    let mut is_in_string = line.starts_with('|');
    let bytes = line.as_bytes();
    for (at, byte) in bytes.iter().enumerate() {
        match byte {
            b'"' => is_in_string = !is_in_string,
            b'/' if !is_in_string && bytes.get(at + 1) == Some(&b'/') => return Some((&line[..at], &line[at + 2..])),
            _ => {}
        }
    }
    None
}

/// For a line with `// gyrfalcon:ignore ID,ID reason`, the ids and whether the reason is there.
fn our_comment(line: &str) -> Option<(String, bool)> {
    let (before, after) = line.split_once("gyrfalcon:")?;
    let code = before.trim_end().strip_suffix("//").or(before.trim_end().strip_suffix("<!--"))?;
    // After an odd number of quotes the `//` is inside a string, and no comment. A line that begins with `|` continues
    // a query text, which has comments of its own.
    if code.matches('"').count() % 2 == 1 && !code.starts_with('|') {
        return None;
    }
    let list = after.trim_start().strip_prefix("ignore ")?.trim().replace(", ", ",");
    let (ids, reason) = list.split_once([' ', '\t', ':']).unwrap_or((&list, ""));
    Some((ids.to_owned(), reason.contains(char::is_alphanumeric)))
}

fn names_language_server(text: &str) -> bool {
    let bytes = text.as_bytes();
    let is_name = |at: usize| bytes.get(at..at + 5).is_some_and(|word| word.eq_ignore_ascii_case(b"bslls"));
    memchr::memchr2_iter(b'B', b'b', bytes).any(is_name)
}

/// Each `BSLLS:Name-off` or `BSLLS-on` of a comment, as the name in lower case and whether it turns the rule off.
fn switches(comment: &str) -> Vec<(String, bool)> {
    if !names_language_server(comment) {
        return Vec::new();
    }
    let switch = |after: &str| {
        let (name, state) = after.split_once('-')?;
        let name = if name.is_empty() { EVERY_RULE } else { name.strip_prefix(':').filter(|name| !name.is_empty())? };
        match state.split(|c: char| !c.is_alphabetic()).next()? {
            "off" | "выкл" => Some((name.to_owned(), true)),
            "on" | "вкл" => Some((name.to_owned(), false)),
            _ => None,
        }
    };
    fold(comment).split("bslls").skip(1).filter_map(switch).collect()
}

/// The ids of each `@skip-check id, id - reason` of a comment.
fn skipped_checks(comment: &str) -> impl Iterator<Item = &str> {
    let is_id = |word: &&str| word.starts_with(|c: char| c.is_ascii_alphabetic());
    comment.split("@skip-check").skip(1).flat_map(move |list| {
        let words = list.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        words.take_while(is_id).map(|id| id.trim_end_matches(['.', ':', ';']))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lines that are silenced for a check must be those that hold `Тихо`.
    #[track_caller]
    fn silences_the_quiet_lines(peers: &[&str], text: &str) {
        let suppressions = Suppressions::of(text);
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| line.contains("()")) {
            assert_eq!(suppressions.silences(number, "ours", peers), line.contains("Тихо"), "line {number}: {line}");
        }
    }

    #[test]
    fn ranges_of_the_language_server_nest_and_may_stay_open() {
        silences_the_quiet_lines(
            &["SelfAssign"],
            "// BSLLS:SelfAssign-on\nА();\n// почему: bslls:selfassign-OFF\nТихо();\n// BSLLS:SelfAssign-выкл\n\
             // BSLLS:SelfAssign-вкл\nТихо();\n// BSLLS:SelfAssign-on\nА();\nТихо(); // BSLLS:SelfAssign-off\nА();\n\
             А = \"// BSLLS-off\"; А();\n// BSLLS:Typo-off\nА();\n// BSLLS-off\nТихо();",
        );
    }

    #[test]
    fn turning_the_language_server_off_leaves_the_checks_that_it_lacks() {
        silences_the_quiet_lines(&["lock-out-of-try"], "// BSLLS-off\nА();");
    }

    #[test]
    fn skip_check_holds_for_the_statement_or_method_below() {
        silences_the_quiet_lines(
            &["query-in-loop"],
            "// @skip-check query-in-loop - по порциям\n// @skip-check other\n&НаСервере\nПроцедура Тихо()\nТихо();\n\
             КонецПроцедуры\nПроцедура Б()\nА();\n//@skip-check other, query-in-loop\n\nБ = 1 +\nТихо();\nА();\n\
             Тихо(); // @skip-check query-in-loop\nА();\n// @skip-check other - not query-in-loop\nА();\n\
             // @skip-check query-in-loop\nПока Б Цикл\nТихо();\nКонецЦикла;\nА();\nКонецПроцедуры",
        );
    }

    #[test]
    fn our_comment_reaches_past_a_directive() {
        silences_the_quiet_lines(
            &[],
            "// gyrfalcon:ignore ours так надо\n&НаСервере\nПроцедура Тихо()\nА(); // gyrfalcon:ignore ours\nКонецПроцедуры",
        );
    }

    #[test]
    fn only_inserted_lines_of_a_changed_method_are_its_own() {
        let text =
            "&ИзменениеИКонтроль(\"А\")\nПроцедура Б()\nВ();\n#Вставка\nГ();\n#КонецВставки\nКонецПроцедуры\nД();";
        let suppressions = Suppressions::of(text);
        assert_eq!([3, 5, 8].map(|line| suppressions.is_copied(line)), [true, false, false]);
    }
}
