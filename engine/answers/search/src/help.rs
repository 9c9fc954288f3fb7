//! `help`: the configuration's own user help.

use foldhash::HashMap;
use gyrfalcon_schema::{MAIN_SOURCE, help_pages, help_sources};
use gyrfalcon_store::{Error, Held, Result, Row, RowStream, Snapshot, View, outputs, table_function};

use crate::collection::{self, Collection};
use crate::excerpt::{densest, shortened};
use crate::phrase::{self, SearchPhrase};
use crate::rank::{rounded, sweep};

const LEAST_MATCHED: f32 = 0.3;
const EXCERPT_CHARS: usize = 300;
const MOST_ALTERNATES: usize = 10;

table_function! {
    /// Pages of the configuration's user help, best first. Identical pages are one row.
    #[name = "help"]
    #[example = "SELECT title, excerpt, rel_path FROM help('как загрузить курсы валют') LIMIT 5"]
    pub struct UserHelp -> HelpPage {
        /// A question or a few words.
        query: String,
        /// Only this source: `main`, or one of `help_sources`.
        source_id: Option<String>,
        ..used
    }
}

outputs! {
    /// A page of user help that fits a query.
    pub struct HelpPage {
        /// The page's file.
        rel_path: Option<String>,
        /// The object or form that it describes.
        object: Option<String> as caseless,
        /// Its title.
        title: Option<String>,
        /// The passage that has the most of the query.
        excerpt: Option<String>,
        /// Higher is better.
        score: f64,
        /// The source that it came from.
        source_id: Option<String>,
        /// The root that it belongs to.
        root: Option<String> as caseless,
        /// The version that its configuration declares.
        version: Option<String>,
        /// Other pages with the same text, as `source_id:rel_path`.
        alternate_sources_text: Option<String>,
        /// Its whole text.
        text: Option<String>,
        /// The number of rows.
        matches: usize,
    }
}

impl UserHelp {
    /// Ranks all pages first, and reads a page's text when its row is read.
    pub fn run(self, snapshot: &Snapshot) -> Result<RowStream<'_, HelpPage>> {
        let text = phrase::text_of(Self::FUNCTION, &self.query)?;
        let collection = Collection::open(snapshot, &collection::HELP)?;
        let pages = snapshot.table(&help_pages::TABLE)?;
        let source = self.source_id.map(|source| known_source(snapshot, source)).transpose()?;
        let phrase = SearchPhrase::new(&collection, &text, true)?;
        let mut by_text = HashMap::<i64, Vec<(f32, Row)>>::default();
        let mut sources = pages.reader(help_pages::source_id)?;
        for (score, document) in scored(&collection, &phrase)? {
            let (_, row) = collection.row(document);
            if source.is_none() || sources.get(row)?.as_text() == source.as_deref() {
                let hash = pages.value(row, help_pages::text_hash)?.as_integer().unwrap_or_default();
                by_text.entry(hash).or_default().push((score, row));
            }
        }
        let best = |twins: &[(f32, Row)]| twins.iter().map(|twin| twin.0).fold(0.0, f32::max);
        let mut groups: Vec<_> = by_text.into_iter().map(|(hash, twins)| (best(&twins), hash, twins)).collect();
        groups.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let needs_text = self.used.has(HelpPage::excerpt) || self.used.has(HelpPage::text);
        let answer = Answer { pages, phrase, source, needs_text, matches: groups.len() };
        let held = Held::items(&groups)?;
        let rows =
            groups.into_iter().filter_map(move |(score, hash, twins)| answer.record(score, hash, &twins).transpose());
        Ok(RowStream::new(rows, held))
    }
}

/// The pages that have enough of a phrase.
pub(crate) fn scored(collection: &Collection, phrase: &SearchPhrase) -> Result<Vec<(f32, u32)>> {
    let mut scored = Vec::new();
    sweep(collection, phrase, LEAST_MATCHED, &[], |document, stats, scores| {
        scored.push((scores.bm25 + scores.meaning + 0.3 * scores.name.closeness(stats.name_terms), document));
    })?;
    Ok(scored)
}

fn known_source(snapshot: &Snapshot, source: String) -> Result<String> {
    let view = snapshot.table(&help_sources::TABLE)?;
    let mut known = vec![MAIN_SOURCE.to_owned()];
    for row in view.scan() {
        known.extend(view.text(row?, help_sources::source_id)?);
    }
    if !known.contains(&source) {
        let source = shortened(&source, 80);
        let known = known.join(", ");
        return Err(Error::refused(format!("help(): there is no source '{source}'. Pass one of: {known}")));
    }
    Ok(source)
}

struct Answer<'s> {
    pages: View<'s>,
    phrase: SearchPhrase,
    source: Option<String>,
    needs_text: bool,
    matches: usize,
}

impl Answer<'_> {
    /// One row for the pages with a text. It shows the one that scored best, the main source's if it can.
    fn record(&self, score: f32, hash: i64, scored: &[(f32, Row)]) -> Result<Option<HelpPage>> {
        let pages = self.pages;
        let mut twins = Vec::new();
        for row in pages.find(help_pages::text_hash, hash)? {
            let row = row?;
            let source = pages.text(row, help_pages::source_id)?.unwrap_or_default();
            let is_best = scored.iter().any(|&(own, each)| each == row && own == score);
            let path = pages.text(row, help_pages::rel_path)?.unwrap_or_default();
            if self.source.as_ref().is_none_or(|wanted| *wanted == source) {
                twins.push((!is_best, source != MAIN_SOURCE, format!("{source}:{path}"), row));
            }
        }
        twins.sort_unstable();
        let Some(((.., row), others)) = twins.split_first() else { return Ok(None) };
        let mut alternates: Vec<_> = others.iter().take(MOST_ALTERNATES).map(|twin| twin.2.clone()).collect();
        alternates.extend((others.len() > MOST_ALTERNATES).then(|| format!("{} more", others.len() - MOST_ALTERNATES)));
        let text = if self.needs_text { pages.text(*row, help_pages::text)? } else { None };
        let cell = |column| pages.text(*row, column);
        Ok(Some(HelpPage {
            rel_path: cell(help_pages::rel_path)?,
            object: cell(help_pages::object)?,
            title: cell(help_pages::title)?,
            excerpt: text.as_deref().map(|text| self.excerpt(text)),
            score: rounded(score),
            source_id: cell(help_pages::source_id)?,
            root: cell(help_pages::root)?,
            version: cell(help_pages::version)?,
            alternate_sources_text: Some(alternates.join("; ")).filter(|_| !others.is_empty()),
            text,
            matches: self.matches,
        }))
    }

    fn excerpt(&self, text: &str) -> String {
        let span = densest(text.split_inclusive(['\n', '.', '?', '!']), &self.phrase, EXCERPT_CHARS);
        shortened(&text[span].trim().replace('\n', " "), EXCERPT_CHARS + 50)
    }
}
