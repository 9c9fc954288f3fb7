//! Every layout of sources, and damaged XML in them.

use std::fs;
use std::path::{Path, PathBuf};

use gyrfalcon_tests::workspace;

use crate::metadata::{assert_same_rows, designer, shared_rows};
use crate::support::{Project, copy_folder, stdout};

const FORM: &str = "Catalogs/Сорта/Forms/Карточка/Ext/Form.xml";

fn fixture(path: &str) -> PathBuf {
    workspace().join("tests/fixtures/metadata").join(path)
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

#[test]
fn a_flat_dump_gives_the_same_rows_even_when_split_into_folders() {
    let (nested, flat, split) = (designer(), Project::empty(), Project::empty());
    fs::remove_dir_all(nested.src.join("Greenhouses")).unwrap();
    for file in files_in(&nested.src) {
        let path = file.strip_prefix(&nested.src).unwrap();
        let mut parts: Vec<&str> = path.iter().map(|part| part.to_str().unwrap().trim_end_matches('s')).collect();
        if parts[0] == "Ext" {
            parts[0] = "Configuration";
        }
        parts.retain(|part| *part != "Ext");
        flat.write(&parts.join(".").replace(".bsl", ".txt"), fs::read(&file).unwrap());
        if let [_, name] = parts[..] {
            parts.insert(1, name.split('.').next().unwrap());
        }
        split.write(&parts.join("/"), fs::read(&file).unwrap());
    }
    let expected = shared_rows(&nested.built());
    for project in [flat.built(), split.built()] {
        assert_eq!(project.rows("SELECT format FROM roots"), ["flat"]);
        assert_same_rows(&shared_rows(&project), &expected);
    }
}

#[test]
fn an_extension_adds_to_its_base_in_either_format() {
    for format in ["designer", "edt"] {
        let project = Project::empty();
        copy_folder(&fixture(format), &project.src.join("cf"));
        copy_folder(&fixture("extension").join(format), &project.src.join("cfe/Теплица"));
        let project = project.built();
        assert_eq!(
            project.rows("SELECT name, kind, base FROM roots ORDER BY 1"),
            ["Питомник|configuration|-", "Теплица|extension|Питомник"]
        );
        assert_eq!(
            project.rows(
                "SELECT name, belonging FROM metadata WHERE root = 'Теплица' AND kind != 'Configuration' ORDER BY 1"
            ),
            ["Карточка|adopted", "Сорта|adopted", "Т_Свет|own"]
        );
        assert_eq!(
            project.rows("SELECT annotation, event, target_line, ext_line, target_path LIKE 'cf/%' FROM extension_overrides ORDER BY 1"),
            ["Around|Полить|6|6|1", "Before|OnOpen|2|2|1"]
        );
        assert_eq!(
            project.rows("SELECT root, count(*) FROM entry_points WHERE bound_by LIKE '%.Карточка' GROUP BY 1"),
            ["Питомник|2", "Теплица|2"]
        );
        assert_eq!(
            project.rows("SELECT kind FROM metadata_references WHERE target = 'Catalog.Сорта.Attribute.Т_Свет'"),
            ["form"]
        );
        assert_eq!(project.call("object", &["name=Сорта"])["extended_by"], "Теплица");
    }
}

#[test]
fn an_extension_alone_or_left_out_is_said_to_be() {
    let project = Project::empty();
    copy_folder(&fixture("designer"), &project.src.join("cf"));
    copy_folder(&fixture("extension/designer"), &project.src.join("cfe/Теплица"));
    let base = Project::of_dump(project.src.join("cf"));
    assert_eq!(
        base.rows("SELECT issue, rel_path FROM coverage WHERE detail LIKE '%parent folder%'"),
        ["not_indexed|../cfe"]
    );
    let alone = Project::of_dump(project.src.join("cfe/Теплица"));
    assert_eq!(
        alone.rows("SELECT annotation, target_path FROM extension_overrides ORDER BY 1"),
        ["Around|-", "Before|-"]
    );
    assert_eq!(alone.rows("SELECT count(*) FROM metadata_references WHERE is_missing"), ["0"]);
}

#[test]
fn unrelated_configurations_do_not_see_each_other() {
    let project = Project::empty();
    copy_folder(&fixture("designer"), &project.src.join("a"));
    copy_folder(&fixture("edt"), &project.src.join("b"));
    fs::remove_dir_all(project.src.join("b/src/Enums")).unwrap();
    let project = project.built();
    assert_eq!(
        project.rows("SELECT root, is_missing FROM metadata_references WHERE target = 'Enum.Сроки' ORDER BY 1"),
        ["Питомник (a)|0", "Питомник (b/src)|1"]
    );
    assert_eq!(project.call("object", &["name=Сорта"])["candidates"]["total"], 2);
    assert_eq!(project.call("object", &["name=Сорта", "root=Питомник (a)"])["rel_path"], "a/Catalogs/Сорта.xml");
}

/// A container with one entry, `module`, whose text lies in two blocks.
pub fn ordinary_form(module: &str) -> Vec<u8> {
    let block = |size: usize, next: usize, data: &[u8]| {
        [format!("\r\n{size:08x} {:08x} {next:08x} \r\n", data.len()).as_bytes(), data].concat()
    };
    let (end, name) = (0x7fff_ffff, [&[0; 20][..], b"m\0o\0d\0u\0l\0e\0\0\0\0\0"].concat());
    let (name_at, text_at) = (16 + 31 + 12, 16 + 31 + 12 + 31 + name.len());
    let table: Vec<u8> = [name_at, text_at, end].into_iter().flat_map(|word| (word as u32).to_le_bytes()).collect();
    let (first, second) = module.as_bytes().split_at(7);
    let header = b"\xff\xff\xff\x7f\0\x02\0\0\0\0\0\0\0\0\0\0".to_vec();
    [
        header,
        block(12, end, &table),
        block(name.len(), end, &name),
        block(module.len(), text_at + 31 + 7, first),
        block(0, end, second),
    ]
    .concat()
}

#[test]
fn external_processors_ordinary_forms_and_scripts_are_read() {
    let (project, form) = (designer(), ordinary_form("\u{feff}Процедура Нажать()\r\nУход.Норма(1);\r\nКонецПроцедуры"));
    let properties = "<Properties><Name>Загрузка</Name></Properties>";
    project.write(
        "tools/load.xml",
        format!("<MetaDataObject><ExternalDataProcessor>{properties}</ExternalDataProcessor></MetaDataObject>"),
    );
    project.write("tools/load/Forms/Окно/Ext/Form.bin", &form);
    project.write("tools/load/Forms/Обрыв/Ext/Form.bin", &form[..form.len() - 9]);
    project.write("tools/settings.xml", "<settings/>");
    project.write("tools/build.os", "Процедура Собрать()\nКонецПроцедуры");
    project.write("tools/old.epf", [0, 1]);
    let project = project.built();
    assert_eq!(project.rows("SELECT name, base FROM roots WHERE kind = 'external'"), ["Загрузка|Питомник"]);
    assert_eq!(
        project.rows("SELECT caller, line FROM calls WHERE callee = 'Уход.Норма' AND root = 'Загрузка'"),
        ["ExternalDataProcessor.Загрузка.Form.Окно.Нажать|2"]
    );
    assert_eq!(project.rows("SELECT rel_path FROM methods WHERE name = 'Собрать'"), ["tools/build.os"]);
    assert_eq!(
        project.rows("SELECT issue, rel_path FROM coverage WHERE rel_path LIKE 'tools/%' ORDER BY 2"),
        ["no_owner|tools/build.os", "unreadable|tools/load/Forms/Обрыв/Ext/Form.bin", "not_indexed|tools/old.epf"]
    );
}

#[test]
fn a_damaged_file_is_a_coverage_row_with_its_cause() {
    let project = designer();
    let form = fs::read_to_string(project.src.join(FORM)).unwrap();
    let cases = [
        (FORM, form[..form.find("<Attributes>").unwrap()].to_owned(), "cut short"),
        (
            "Documents/Посадка.xml",
            "<a>\n<<<<<<< HEAD\n<b/>\n=======\n<c/>\n>>>>>>> theirs\n</a>".to_owned(),
            "merge-conflict",
        ),
        (
            "Enums/Сроки.xml",
            "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n".to_owned(),
            "Git LFS",
        ),
        ("Reports/Рост/Templates/Схема/Ext/Template.xml", String::new(), "should be a report schema"),
        ("Roles/Садовник/Ext/Rights.xml", String::new(), "is empty"),
        ("Subsystems/Сад.xml", "<a><b></a>".to_owned(), "XML is broken"),
    ];
    cases.iter().for_each(|(path, content, _)| project.write(path, content));
    project.write("Catalogs/Сорта/Templates/Бланк/Ext/Template.xml", "<document><a spreadsheet is never parsed");
    project.write("Catalogs/Ничей/Ext/ObjectModule.bsl", "");
    let project = project.built();
    for (path, _, cause) in &cases {
        let rows = project.rows(&format!("SELECT detail FROM coverage WHERE rel_path = '{path}'"));
        assert!(rows.len() == 1 && rows[0].contains(cause), "{path}: {rows:?}");
    }
    assert_eq!(
        project.rows("SELECT rel_path FROM coverage WHERE issue = 'no_owner' OR rel_path LIKE '%Бланк%'"),
        ["Catalogs/Ничей/Ext/ObjectModule.bsl"]
    );
    assert_eq!(project.rows("SELECT is_missing FROM metadata_references WHERE target = 'Enum.Сроки'"), ["0"]);
    assert_eq!(project.rows("SELECT count(*) FROM object_attributes WHERE object = 'Catalog.Сорта'"), ["10"]);
}

#[test]
fn what_is_listed_but_has_no_file_is_a_coverage_row() {
    for (format, folder) in [("designer", "Subsystems/Сад/Subsystems"), ("edt", "src/Subsystems/Сад/Subsystems")]
    {
        let project = Project::copy_of(&format!("fixtures/metadata/{format}"));
        fs::remove_dir_all(project.src.join(folder)).unwrap();
        let absent = project.built().rows("SELECT subject FROM coverage WHERE issue = 'not_indexed'");
        assert_eq!(absent, ["Subsystem.Сад.Subsystem.Грядки"]);
    }
}

#[test]
fn encodings_line_ends_and_prefixes_change_nothing() {
    let with_lines = |project: Project| {
        let project = project.built();
        [shared_rows(&project), project.rows("SELECT target, rel_path, line FROM metadata_references")].concat()
    };
    let clean = with_lines(designer());
    let in_1251 = |c: char| if c.is_ascii() { c as u8 } else { (c as u32 - 'А' as u32 + 0xc0) as u8 };
    let ways: [&dyn Fn(String) -> Vec<u8>; 3] = [
        &|text| format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        &|text| text.replace('\n', "\r").chars().map(in_1251).collect(),
        &|text| {
            text.replace("</", "\0")
                .replace("<?", "\x01")
                .replace('<', "<p:")
                .replace('\0', "</p:")
                .replace('\x01', "<?")
                .replace("p:v8:", "a:")
                .replace("p:xr:", "b:")
                .into()
        },
    ];
    for save in ways {
        let project = designer();
        for file in files_in(&project.src).iter().filter(|file| file.extension().unwrap() == "xml") {
            fs::write(file, save(fs::read_to_string(file).unwrap())).unwrap();
        }
        assert_same_rows(&with_lines(project), &clean);
    }
}

#[test]
fn entities_are_never_expanded() {
    let project = designer();
    project.write("note.txt", "secret");
    let doctype = "<!DOCTYPE m [<!ENTITY file SYSTEM \"../note.txt\"><!ENTITY word \"long\">]>";
    let properties = "<Properties><Name>Почвы</Name><Comment>&file; &word; &amp;</Comment></Properties>";
    project.write("Enums/Почвы.xml", format!("{doctype}<MetaDataObject><Enum>{properties}</Enum></MetaDataObject>"));
    assert_eq!(
        project.built().rows("SELECT value FROM metadata_properties WHERE property = 'Comment'"),
        ["&file; &word; &"]
    );
}

#[test]
fn an_update_of_one_named_file_equals_a_rebuild() {
    let project = designer().built();
    for (path, from, to) in [
        ("Catalogs/Сорта.xml", "Высота", "Цвет"),
        ("DefinedTypes/Растение.xml", "CatalogObject.Сорта", "DocumentObject.Посадка"),
        ("CommonAttributes/Участок.xml", ">DontUse<", ">Use<"),
        ("Documents/Посадка.xml", "Саженцы", "Семена"),
        ("CommonModules/Уход/Ext/Module.bsl", "Проверить", "Полить"),
        ("Ext/ParentConfigurations.bin", "{6,0", "{6,1"),
        ("Enums/Сроки.xml", "</Enum>", ""),
    ] {
        let (file, before) = (project.src.join(path), shared_rows(&project));
        project.write(path, fs::read_to_string(&file).unwrap().replace(from, to));
        stdout(project.run(&["update", file.to_str().unwrap()]));
        let after = shared_rows(&project);
        assert!(after != before, "{path}");
        assert_same_rows(&after, &shared_rows(&Project::of_dump(project.src.clone())));
    }
}
