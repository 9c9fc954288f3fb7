//! The built-in rules.

use std::sync::LazyLock;

/// In the order of listing. The first file describes the format.
const FILES: [&str; 10] = [
    include_str!("baseline.txt"),
    include_str!("rules/code.txt"),
    include_str!("rules/data.txt"),
    include_str!("rules/client_server.txt"),
    include_str!("rules/security.txt"),
    include_str!("rules/metadata.txt"),
    include_str!("rules/delivery.txt"),
    include_str!("rules/forms.txt"),
    include_str!("rules/interface.txt"),
    include_str!("rules/ordinary_forms.txt"),
];

pub(super) struct Rule {
    pub standard: u32,
    pub clause_id: &'static str,
    pub id: &'static str,
    pub topic: &'static str,
    pub check_id: Option<&'static str>,
    pub guidance: &'static str,
    pub keywords: &'static str,
}

pub(super) static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let (mut rules, mut topic) = (Vec::new(), "");
    for line in FILES.into_iter().flat_map(str::lines).filter(|line| !line.starts_with('#')) {
        let fields: Vec<&'static str> = line.split('|').map(str::trim).collect();
        if let Some(heading) = line.strip_prefix('[') {
            topic = heading.trim_end_matches(']');
        } else if let [standard, clause_id, id, check, guidance, keywords] = *fields {
            let check_id = Some(check).filter(|check| !check.is_empty());
            let rule = |standard: u32| Rule { standard, clause_id, id, topic, check_id, guidance, keywords };
            rules.extend(standard.parse::<u32>().map(rule));
        }
    }
    rules
});
