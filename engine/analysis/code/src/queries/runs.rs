//! What a call that runs a query gives, and what is wrong with it.

use foldhash::HashSet;
use gyrfalcon_query::{Action, FullAnalysis, SourceUse};
use gyrfalcon_text::{equal, fold};

use super::findings::{QueryCheck, QueryFinding};
use super::follow::Follower;
use super::notes::Setting;
use super::results::{QueryResult, Reading, Results};
use super::spelling::Spelling;
use super::state::FOREIGN;
use super::trace::{Run, Trace};
use super::words::Verb;
use crate::platform::key;

const TOO_MANY_WAYS: &str = "the query's text is built in too many ways to read each, so its columns are not all known";
const UNKNOWN_PARTS: &str =
    "the query's text is built from parts that are not known, so it may name more than was found";

impl<'a> Follower<'a, '_> {
    pub(super) fn run(&mut self, offset: u32, run: &Run<'a>, trace: &Trace<'a>) {
        let text = if trace.is_obscure { run.text.clone().edited() } else { run.text.clone() };
        let ways = self.speller.spell(&text);
        // An empty text gives no result, so the code takes another path with it.
        let filled = ways.all.iter().filter(|way| !way.text.trim().is_empty());
        let readings: Vec<Reading> = filled.map(|way| self.read(way, offset)).collect();
        let names_metadata = |(_, analysis): &Reading| analysis.as_ref().is_some_and(|it| !it.references.is_empty());
        if run.objects.iter().all(|number| *number == FOREIGN) && !readings.iter().any(names_metadata) {
            // Other things have a text and are run, too.
            return;
        }
        let are_all = !ways.is_sample;
        let results = match run.verb {
            Verb::Execute => Some(Results::One(QueryResult::of_last(&readings, are_all))),
            verb => QueryResult::of_batch(&readings, are_all, verb == Verb::ExecuteWithTables).map(Results::Batch),
        };
        self.followed.results.extend(results.map(|results| (offset, results)));
        for literal in ways.all.iter().flat_map(Spelling::literals) {
            let depth = &mut self.followed.notes.of(literal).run_loop_depth;
            *depth = (*depth).max(Some(run.loop_depth));
        }
        self.match_parameters(offset, run, trace, &readings);
        let is_exact = readings.iter().all(|(text, _)| text.is_exact());
        let whole: Option<Vec<_>> =
            readings.iter().map(|(text, analysis)| Some((text, analysis.as_deref()?))).collect();
        match whole {
            Some(whole) if is_exact && are_all => {
                let keeps_tables = run.verb == Verb::ExecuteWithTables
                    || run.objects.iter().any(|number| trace.objects[number].has_manager);
                self.judge(offset, &whole, keeps_tables);
            }
            _ => self.followed.open_runs.push((offset, if are_all { UNKNOWN_PARTS } else { TOO_MANY_WAYS })),
        }
    }

    fn match_parameters(&mut self, offset: u32, run: &Run<'a>, trace: &Trace<'a>, readings: &[Reading]) {
        let objects = || run.objects.iter().map(|number| &trace.objects[number]);
        let mut are_all_known = !objects().any(|object| object.is_shared);
        let mut set = HashSet::default();
        for name in objects().flat_map(|object| &object.parameters) {
            let names = self.speller.spell(name);
            are_all_known &= !names.is_sample && names.all.iter().all(Spelling::is_exact);
            set.extend(names.all.iter().map(|name| key(name.text.trim())));
        }
        let names_of = |(text, analysis): &Reading| -> HashSet<u64> {
            analysis.iter().flat_map(|it| &it.parameters).map(|span| key(&text.text[span.clone()])).collect()
        };
        let named: Vec<HashSet<u64>> = readings.iter().map(names_of).collect();
        // A loop that replaces placeholders also has a way on which it runs no turn.
        are_all_known &= !readings.iter().any(|(text, _)| text.is_edited);
        for (text, analysis) in readings {
            let mut seen = HashSet::default();
            for span in analysis.iter().flat_map(|analysis| &analysis.parameters) {
                let name = &text.text[span.clone()];
                let name_key = key(name);
                let Some(place) = text.place(span.start) else { continue };
                // Branches may complete or replace it between them, in a way that no one path shows.
                let may_change =
                    || readings.len() > 1 && (!text.is_one_stretch(span) || self.source.around_queries.replaces(name));
                let is_cut = text.text[span.end..].starts_with(['#', '%', '[']);
                // A plain query skips what stands in braces.
                let is_for_composition = || text.text[..span.start].rfind('{') > text.text[..span.start].rfind('}');
                let setting = match () {
                    () if set.contains(&name_key) => Setting::Set,
                    () if !are_all_known || is_cut || may_change() || is_for_composition() => Setting::Unknown,
                    () if named.iter().all(|names| names.contains(&name_key)) => Setting::Unset,
                    // The arguments that a function is given choose among its ways.
                    () if self.source.method_at(place.literal) != self.source.method_at(offset) => continue,
                    () => Setting::UnsetOnOnePath,
                };
                self.followed.notes.of(place.literal).note_parameter(name_key, setting);
                if matches!(setting, Setting::Unset | Setting::UnsetOnOnePath) && seen.insert(name_key) {
                    self.unset.push((place, name.to_owned()));
                }
            }
        }
    }

    /// Branches may depend on each other, so that some ways to build a text never happen. Only what is wrong in
    /// every way is reported.
    fn judge(&mut self, offset: u32, texts: &[(&Spelling, &FullAnalysis)], keeps_tables: bool) {
        let Some((&(first, analysis), others)) = texts.split_first() else { return };
        let mut findings = self.findings_in(offset, first, analysis, keeps_tables);
        let mut missing: Vec<_> = analysis.references.iter().filter(|it| it.is_missing).collect();
        for &(text, other) in others {
            let own = self.findings_in(offset, text, other, keeps_tables);
            findings.retain(|finding| own.iter().any(|it| (it.offset, it.check) == (finding.offset, finding.check)));
            let places: Vec<_> =
                other.references.iter().filter(|it| it.is_missing).map(|it| text.place(it.span.start)).collect();
            missing.retain(|reference| places.contains(&first.place(reference.span.start)));
        }
        missing.into_iter().for_each(|reference| self.followed.notes.add_reference(first, reference));
        if !analysis.problems.is_empty() && findings.iter().any(|finding| finding.check == QueryCheck::Invalid) {
            first.literals().for_each(|literal| self.followed.notes.of(literal).is_broken = true);
        }
        self.followed.findings.extend(findings);
    }

    fn findings_in(&self, run: u32, text: &Spelling, analysis: &FullAnalysis, keeps_tables: bool) -> Vec<QueryFinding> {
        let offset_of = |at: usize| text.place(at).map_or(run, |place| self.offset_of(place));
        if !analysis.problems.is_empty() {
            let mistakes = analysis.problems.iter().filter(|problem| !problem.is_template);
            return mistakes
                .map(|it| QueryFinding::new(offset_of(it.span.start), QueryCheck::Invalid, &it.message))
                .collect();
        }
        let mut findings: Vec<_> =
            analysis.faults.iter().map(|it| QueryFinding::of(it, offset_of(it.span.start))).collect();
        for statement in analysis.statements.iter().filter(|_| !keeps_tables) {
            let Action::Make(span) = &statement.action else { continue };
            let name = &text.text[span.clone()];
            let is_source =
                |it: &SourceUse| it.span.start > statement.span.end && equal(&text.text[it.span.clone()], name);
            // A field may name its table with no `ИЗ`.
            let is_named = || fold(&text.text[statement.span.end..]).contains(&fold(&format!("{name}.")));
            if !analysis.sources.iter().any(is_source) && !is_named() {
                let what = format!("nothing reads the temporary table `{name}`");
                findings.push(QueryFinding::new(offset_of(span.start), QueryCheck::UnusedTemporaryTable, &what));
            }
        }
        findings
    }
}
