//! Tells the file of an ordinary form by its name.

/// How the path ends in Designer's layout and in EDT's. A flat dump has dots in place of folders.
const ENDINGS: [&str; 4] = ["/Form.bin", "/Form.oform", ".Form.bin", ".Form.oform"];

/// Whether a path names the container of an ordinary form, which holds its module and its layout.
pub fn is_ordinary_form(path: &str) -> bool {
    strip_ordinary_form(path).is_some()
}

/// The path of an ordinary form without its ending, in any letter case: `Forms/A/Ext` for `Forms/A/Ext/Form.bin`.
pub fn strip_ordinary_form(path: &str) -> Option<&str> {
    let strip = |ending: &str| {
        let (rest, end) = path.split_at_checked(path.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending).then_some(rest)
    };
    // A flat dump has `Catalog.A.Form.B.Form`, which must not be mixed up with EDT's managed form, `Form.form`.
    let is_full_name = |rest: &&str| rest.rsplit('/').next().is_some_and(|stem| stem.contains('.'));
    ENDINGS.into_iter().find_map(strip).or_else(|| strip(".Form").filter(is_full_name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_forms_are_told_in_any_case_and_managed_ones_are_not() {
        assert_eq!(strip_ordinary_form("Forms/Ф/Ext/FORM.BIN"), Some("Forms/Ф/Ext"));
        assert_eq!(strip_ordinary_form("Forms/Ф/Form.oform"), Some("Forms/Ф"));
        assert_eq!(strip_ordinary_form("src/Catalog.А.Form.Ф.form"), Some("src/Catalog.А.Form.Ф"));
        for other in ["Forms/Ф/Form.form", "Forms/Ф/Ext/Form.xml", "Platform.bin", "Справочники", ""] {
            assert!(!is_ordinary_form(other), "{other}");
        }
    }
}
