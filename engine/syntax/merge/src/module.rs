//! Merging a whole module.

use std::collections::HashSet;

use gyrfalcon_bsl::Directive;

use crate::lines::{Hunk, Versions, merge_lines, merge_text, with_last_line_end};
use crate::split::{SplitModule, is_stand_in, parses, stand_ins};

/// A module with both sides' changes.
#[derive(Debug)]
pub struct Merged {
    /// It has git's marks round each conflict.
    pub text: String,
    /// Empty if the merge is clean.
    pub conflicts: Vec<Conflict>,
}

/// Something that both sides changed, and that a person must decide.
#[derive(Debug, PartialEq)]
pub struct Conflict {
    /// `None` for text outside the methods.
    pub method: Option<String>,
    /// The whole method, or the lines in question. Empty in a version that lacks it.
    pub texts: Versions<String>,
}

/// Merges line by line, as git does, and where that fails, method by method.
///
/// The second way follows a method that one side moved, and keeps the methods that both added in one place.
/// If both sides' texts parse, so does a result with no conflicts.
pub fn merge_module(texts: Versions<&str>) -> Merged {
    let ended = texts.map(|text| with_last_line_end(text));
    let whole = ended.map(String::as_str);
    let modules = whole.map(|text| SplitModule::new(text));
    let must_parse = parses(whole.new) && parses(whole.ours);

    let by_lines = merge_text(whole).ok().filter(|text| repeats_no_method(text, &modules));
    let mut merged = match by_lines.filter(|text| !must_parse || parses(text)) {
        Some(text) => Merged { text, conflicts: Vec::new() },
        None => MethodMerge::new(&modules).run(),
    };
    if merged.conflicts.is_empty() && must_parse && !parses(&merged.text) {
        return Merged { text: ended.marked(), conflicts: vec![Conflict { method: None, texts: ended.clone() }] };
    }

    let is_ended = texts.map(|text| text.ends_with('\n'));
    let keeps_end = if is_ended.ours == is_ended.old { is_ended.new } else { is_ended.ours };
    if merged.conflicts.is_empty() && !keeps_end {
        merged.text.pop();
    }
    merged
}

/// Both sides may add one method in different places, which merges cleanly by lines and does not compile.
fn repeats_no_method(text: &str, modules: &Versions<SplitModule>) -> bool {
    let is_known = |name: &str| modules.new.methods.contains_key(name) || modules.ours.methods.contains_key(name);
    SplitModule::new(text).stand_ins().all(is_known)
}

struct MethodMerge<'m> {
    modules: &'m Versions<SplitModule<'m>>,
    written: HashSet<String>,
    merged: Merged,
}

impl<'m> MethodMerge<'m> {
    fn new(modules: &'m Versions<SplitModule<'m>>) -> Self {
        Self { modules, written: HashSet::new(), merged: Merged { text: String::new(), conflicts: Vec::new() } }
    }

    fn run(mut self) -> Merged {
        let modules = self.modules;
        let frames = modules.map(|module| self.frame_with_contested_methods(module));
        for hunk in merge_lines(frames.map(String::as_str)) {
            match hunk {
                Hunk::Clean(lines) => self.write(&lines),
                Hunk::Conflict(lines) => self.write_conflict(&lines),
            }
        }
        // Only a method that the frames' merge lost is still unwritten.
        for stand_in in modules.ours.stand_ins().chain(modules.new.stand_ins()) {
            self.write_method(stand_in);
        }
        self.merged
    }

    /// A module's frame. If it dropped a method that the other side edited, the method's line is put back after the
    /// same neighbour, so that the conflict is shown in its place.
    fn frame_with_contested_methods(&self, module: &SplitModule) -> String {
        let mut frame = module.frame.clone();
        let present = module.names();
        let mut neighbour = None;
        for stand_in in self.modules.old.stand_ins() {
            let texts = self.modules.map(|each| each.text_of(stand_in));
            let is_edited = |text: &str| !text.is_empty() && text != texts.old;
            if !present.contains(stand_in) {
                if !is_edited(texts.new) && !is_edited(texts.ours) {
                    continue;
                }
                let after_neighbour = neighbour.and_then(|line: &str| Some(frame.find(line)? + line.len()));
                let before_first = || stand_ins(&frame).next().and_then(|line| frame.find(line));
                frame.insert_str(after_neighbour.or_else(before_first).unwrap_or(frame.len()), stand_in);
            }
            neighbour = Some(stand_in);
        }
        frame
    }

    fn write(&mut self, frame: &str) {
        for line in frame.split_inclusive('\n') {
            if is_stand_in(line) { self.write_method(line) } else { self.merged.text.push_str(line) }
        }
    }

    fn write_method(&mut self, stand_in: &str) {
        if !self.written.insert(stand_in.to_owned()) {
            return;
        }
        let texts = self.modules.map(|module| module.text_of(stand_in));
        let owned = || texts.map(|text| (*text).to_owned());
        let marked = match merge_text(texts) {
            Ok(text) if parses(&text) || !parses(texts.new) || !parses(texts.ours) => {
                return self.merged.text.push_str(&text);
            }
            Ok(_) => owned().marked(),
            Err(marked) => marked,
        };
        self.merged.text.push_str(&marked);
        let method = self.modules.ours.methods.get(stand_in).or_else(|| self.modules.new.methods.get(stand_in));
        self.merged.conflicts.push(Conflict { method: method.map(|method| method.name.clone()), texts: owned() });
    }

    /// Lines of the frame that both sides changed.
    fn write_conflict(&mut self, lines: &Versions<String>) {
        let is_only_methods = |frame: &str| frame.lines().all(|line| is_stand_in(line) || line.trim().is_empty());
        let was_only_methods = is_only_methods(&lines.old);
        // When one side only added, removed or moved methods, the other side's regions and comments are in no dispute.
        if was_only_methods && is_only_methods(&lines.new) && is_self_contained(&lines.ours)
            || was_only_methods && is_only_methods(&lines.ours) && is_self_contained(&lines.new)
            || lines.old.trim().is_empty() && is_self_contained(&lines.new) && is_self_contained(&lines.ours)
        {
            self.write(&lines.new);
            return self.write(&lines.ours);
        }
        let texts = Versions {
            old: with_methods(&lines.old, &self.modules.old),
            new: with_methods(&lines.new, &self.modules.new),
            ours: with_methods(&lines.ours, &self.modules.ours),
        };
        // A method that moved out of these lines on one side is still merged in its new place.
        let in_new: HashSet<_> = stand_ins(&lines.new).collect();
        let in_ours: HashSet<_> = stand_ins(&lines.ours).collect();
        let is_settled = |line: &&&str| {
            (in_new.contains(**line) || !self.modules.new.methods.contains_key(**line))
                && (in_ours.contains(**line) || !self.modules.ours.methods.contains_key(**line))
        };
        let settled: Vec<String> = in_new.union(&in_ours).filter(is_settled).map(|line| (*line).to_owned()).collect();
        self.written.extend(settled);
        self.merged.text.push_str(&texts.marked());
        self.merged.conflicts.push(Conflict { method: None, texts });
    }
}

/// Whether some lines of a frame are only methods, comments and whole regions, which can stand beside any others.
fn is_self_contained(frame: &str) -> bool {
    let mut depth = 0_usize;
    for line in frame.lines().map(str::trim) {
        match Directive::parse(line) {
            Some(Directive::Region(_)) => depth += 1,
            Some(Directive::EndRegion) if depth > 0 => depth -= 1,
            None if line.is_empty() || line.starts_with("//") || is_stand_in(line) => {}
            _ => return false,
        }
    }
    depth == 0
}

fn with_methods(frame: &str, module: &SplitModule) -> String {
    frame.split_inclusive('\n').map(|line| if is_stand_in(line) { module.text_of(line) } else { line }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `А:1,2 Б:3` is two procedures, whose lines assign those numbers.
    fn module(sketch: &str) -> String {
        let method = |method: &str| {
            let (name, numbers) = method.split_once(':').unwrap();
            let body: String = numbers.split(',').map(|number| format!("\tХ = {number};\n")).collect();
            format!("Процедура {name}()\n{body}КонецПроцедуры\n\n")
        };
        sketch.split(' ').map(method).collect()
    }

    fn merge(old: &str, new: &str, ours: &str) -> Merged {
        merge_module(Versions { old: &module(old), new: &module(new), ours: &module(ours) })
    }

    #[track_caller]
    fn assert_merges(old: &str, new: &str, ours: &str, expected: &str) {
        let merged = merge(old, new, ours);
        assert_eq!(merged.conflicts, []);
        assert_eq!(merged.text.replace("\n\n", "\n").trim(), module(expected).replace("\n\n", "\n").trim());
    }

    fn conflicts(merged: &Merged) -> Vec<Option<&str>> {
        merged.conflicts.iter().map(|conflict| conflict.method.as_deref()).collect()
    }

    #[test]
    fn edits_of_different_lines_merge() {
        assert_merges("А:1,2,3", "А:7,2,3", "А:1,2,9", "А:7,2,9");
    }

    #[test]
    fn an_edit_follows_a_method_that_moved() {
        assert_merges("А:1 Б:2,3,4 В:5,6,7", "Б:2,3,4 В:5,6,7 А:1", "А:9 Б:2,3,4 В:5,6,7", "Б:2,3,4 В:5,6,7 А:9");
    }

    #[test]
    fn methods_added_in_one_place_are_both_kept() {
        assert_merges("А:1", "А:1 Б:2", "А:1 В:3", "А:1 Б:2 В:3");
    }

    #[test]
    fn a_method_added_in_two_places_is_declared_once() {
        assert_merges("А:1 Б:2", "Г:4 А:1 Б:2", "А:1 Б:2 Г:4", "Г:4 А:1 Б:2");
        assert_eq!(conflicts(&merge("А:1 Б:2", "Г:4 А:1 Б:2", "А:1 Б:2 Г:5")), [Some("Г")]);
    }

    #[test]
    fn a_conflict_has_gits_marks_and_names_its_method() {
        let merged = merge("А:1 Б:2", "А:1 Б:3", "А:8 Б:4");
        assert_eq!(conflicts(&merged), [Some("Б")]);
        let marked = "<<<<<<< ours\n\tХ = 4;\n||||||| old\n\tХ = 2;\n=======\n\tХ = 3;\n>>>>>>> new\n";
        assert_eq!(merged.text, module("А:8 Б:0").replace("\tХ = 0;\n", marked));
    }

    #[test]
    fn an_edit_of_a_removed_method_is_never_dropped() {
        for (new, ours) in [("А:1 В:3", "А:1 Б:9 В:3"), ("А:1 Б:9 В:3", "А:1 В:3")] {
            let merged = merge("А:1 Б:2 В:3", new, ours);
            assert_eq!(conflicts(&merged), [Some("Б")]);
            assert!(merged.text.find("Х = 9") < merged.text.find("Х = 3") && merged.text.contains("Х = 9"));
        }
    }

    #[test]
    fn a_clean_merge_of_lines_that_would_not_parse_is_a_conflict() {
        let method = |lines: &[&str]| format!("Процедура А()\n{}\nКонецПроцедуры", lines.join("\nХ = 1;\nУ = 2;\n"));
        let old = method(&["Если Б Тогда", "В();", "КонецЕсли;"]);
        let new = method(&["Г();", "В();", "Д();"]);
        let ours = method(&["Если Б Тогда", "Иначе", "КонецЕсли;"]);
        assert_eq!(conflicts(&merge_module(Versions { old: &old, new: &new, ours: &ours })), [Some("А")]);
    }
}
