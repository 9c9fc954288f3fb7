//! The built-in rules.

use std::sync::LazyLock;

pub(super) struct Rule {
    pub standard: u32,
    pub id: &'static str,
    pub topic: &'static str,
    pub check_id: Option<&'static str>,
    pub guidance: &'static str,
    pub keywords: &'static str,
}

pub(super) static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let (mut rules, mut topic) = (Vec::new(), "");
    for line in include_str!("baseline.txt").lines().filter(|line| !line.starts_with('#')) {
        if let Some(heading) = line.strip_prefix('[') {
            topic = heading.trim_end_matches(']');
        } else if let [standard, id, check, guidance, keywords] = *line.split('|').map(str::trim).collect::<Vec<_>>() {
            let check_id = Some(check).filter(|check| !check.is_empty());
            rules.extend(standard.parse().map(|standard| Rule { standard, id, topic, check_id, guidance, keywords }));
        }
    }
    rules
});
