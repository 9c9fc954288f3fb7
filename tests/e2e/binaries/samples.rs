//! A small configuration, an extension and a processor, written as the platform stores them.

use gyrfalcon_tests::containers::{Entries, Width, binary, container};

const NIL: &str = "00000000-0000-0000-0000-000000000000";
const CATALOGS: &str = "cf4abea6-37b2-11d4-940f-008048da11f9";
const MODULES: &str = "0fe48980-252d-11d6-a3c7-0050bae0a776";
const ITEM: &str = "02023637-7868-4a5f-8576-835a76e0c9ba";
const ON_CHANGE: &str = "fe115cc8-9e33-4684-a166-bd5136fe7a9f";
const ON_OPEN: &str = "3ccc650e-f631-4cae-8e33-3eaac610b5f9";

pub const MAIN: u32 = 1;
pub const MODULE: u32 = 10;
pub const CATALOG: u32 = 20;
pub const FORM: u32 = 25;
const CATALOG_OBJECT: u32 = 21;
const CATALOG_REF: u32 = 22;

pub const WATERING: &str = "Процедура Полить(Сорт) Экспорт\nКонецПроцедуры
Процедура Ночью() Экспорт\nКонецПроцедуры
Процедура ПередЗаписью(Источник, Отказ) Экспорт\nКонецПроцедуры";

pub fn uuid(number: u32) -> String {
    format!("{number:08x}-0000-4000-8000-000000000000")
}

fn header(id: u32, name: &str) -> String {
    format!("{{3,\r\n{{1,0,{}}},\"{name}\",{{1,\"ru\",\"\"\"{name}\"\" & <Ко>\"}},\"\",0,0,{NIL},0}}", uuid(id))
}

fn adopted(id: u32, name: &str) -> String {
    header(id, name).replace("\"\",0,0,", "\"\",1,0,")
}

/// A list with values at some positions, and zeros at the others.
fn record(length: usize, values: &[(usize, &str)]) -> String {
    let value = |at| values.iter().find(|(position, _)| *position == at).map_or("0", |(_, value)| value);
    format!("{{{}}}", (0..length).map(value).collect::<Vec<_>>().join(","))
}

fn collection(class: &str, items: &[String]) -> String {
    format!("{{{class},{},{}}}", items.len(), items.join(","))
}

fn field(version: u32, id: u32, name: &str, types: &str) -> String {
    format!("{{{{{version},{{27,{{2,{},{{\"Pattern\",{types}}}}}}},0,0,1,1}},0}}", header(id, name))
}

fn reference(id: u32) -> String {
    format!("{{\"#\",{}}}", uuid(id))
}

#[derive(Clone, Default)]
pub struct Sample(pub Entries);

impl Sample {
    pub fn bytes(&self) -> Vec<u8> {
        binary(&self.0, Width::Narrow)
    }

    pub fn set(&mut self, entry: &str, data: Vec<u8>) {
        self.0.retain(|(name, _)| name != entry);
        self.0.push((entry.to_owned(), data));
    }

    #[track_caller]
    pub fn edited(mut self, entry: &str, from: &str, to: &str) -> Self {
        let text = String::from_utf8(self.0.iter().find(|(name, _)| name == entry).unwrap().1.clone()).unwrap();
        assert!(text.contains(from), "{entry} lacks {from}");
        self.set(entry, text.replacen(from, to, 1).into_bytes());
        self
    }

    pub fn set_module(&mut self, id: u32, parts: &[(&str, &str)]) {
        let info = ("info".to_owned(), b"{3,1,0,\"\",0}".to_vec());
        let parts = parts.iter().map(|(name, text)| ((*name).to_owned(), format!("\u{feff}{text}").into_bytes()));
        self.set(&format!("{}.0", uuid(id)), container(&parts.chain([info]).collect::<Vec<_>>(), Width::Narrow));
    }

    fn text(&mut self, entry: &str, text: &str) {
        self.set(entry, format!("\u{feff}{text}").into_bytes());
    }

    /// Adds an object, and returns the collection that lists it.
    fn object(&mut self, class: &str, id: u32, record: &str, children: &[String]) -> String {
        self.text(&uuid(id), &format!("{{1,{record},{},{}}}", children.len(), children.join(",")));
        collection(class, &[uuid(id)])
    }

    fn root(&mut self, class: &str, record: &str, children: &[String]) {
        let section = format!("{{1,{record},{},{}}}", children.len(), children.join(","));
        self.text(&uuid(MAIN), &format!("{{2,{{{}}},1,{{{class},{section}}}}}", uuid(MAIN)));
        self.text("version", "{{216,0,{80324,0}}}");
        self.text("root", &format!("{{2,{},}}", uuid(MAIN)));
    }

    fn configuration_root(&mut self, header: &str, children: &[String]) {
        let values = [(0, "67"), (1, header), (3, "1"), (15, "\"2.1\""), (21, "1"), (26, "80324"), (43, "80324")];
        let texts = [(14, "\"\""), (42, "\"\""), (44, "1")];
        self.root("9cd510cd-abfc-11d4-9434-004095e12fc7", &record(60, &[&values[..], &texts].concat()), children);
    }

    fn form(&mut self) -> String {
        let path = format!("{{2,{{1}},{{0,{}}}}}", uuid(23));
        let input = format!(
            "{{37,{{1,{ITEM}}},0,0,0,2,\"Влага\",1,0,{{1,0}},{{1,0}},{path},{{36,{{1,{ON_CHANGE},\"ВлагаПриИзменении\"}}}}}}"
        );
        let layout = format!("{{50,{{1,{ON_OPEN},\"ПриОткрытии\",1,0,{ON_OPEN},0,1}},1,{},{input}}}", uuid(99));
        let pattern = format!("{{\"Pattern\",{}}}", reference(CATALOG_OBJECT));
        let attribute = record(16, &[(0, "9"), (1, "{1}"), (3, "\"Объект\""), (5, &pattern), (10, "1")]);
        let command = record(19, &[(0, "9"), (2, "\"Полить\""), (8, "\"Полить\""), (15, "1")]);
        let module = "&НаКлиенте\nПроцедура ПриОткрытии(Отказ)\nЭлементы.Влага.Заголовок = \"\"{%}\"\";\nКонецПроцедуры
&НаКлиенте\nПроцедура ВлагаПриИзменении(Элемент)\nКонецПроцедуры
&НаКлиенте\nПроцедура Полить(Команда)\nПолив.Полить(Объект.Ссылка);\nКонецПроцедуры";
        let body =
            format!("{{4,{layout},\"{module}\",{{4,1,{attribute},0}},{{0,0}},{{0,1,{command}}},{{0,0}},{{0,0}},0,0}}");
        self.text(&format!("{}.0", uuid(FORM)), &body);
        self.object(
            "fdf816d2-1ead-11d5-b975-0050bae0a95d",
            FORM,
            &format!("{{0,{{13,{},0,1}}}}", header(FORM, "Окно")),
            &[],
        )
    }

    fn catalog(&mut self) -> String {
        let fields = [field(5, 23, "Влага", "{\"N\",5,2,1}"), field(5, 24, "Предок", &reference(CATALOG_REF))];
        let children = [collection("cf4abea7-37b2-11d4-940f-008048da11f9", &fields), self.form()];
        let row = |id: &str, name: &str, rest: &str| {
            format!("{{2,0,3,{{\"#\",{NIL},{{1,{id}}}}},{{\"S\",\"{name}\"}},{{\"S\",\"07\"}},{rest}}}")
        };
        let top = row(NIL, "Элементы", &format!("1,{{1,1,{}}}", row(&uuid(26), "Антоновка", "0")));
        self.text(
            &format!("{}.1c", uuid(CATALOG)),
            &format!("{{0,{{1,{{3}},{{2,3,0,0,1,3,2,4,{{1,1,{top}}},-1,1}}}}}}"),
        );
        let own = [(1, &*uuid(CATALOG_OBJECT)), (3, &uuid(CATALOG_REF)), (9, &header(CATALOG, "Сорта"))];
        let values = [(0, "56"), (17, "9"), (18, "1"), (51, "1")];
        self.object(CATALOGS, CATALOG, &record(61, &[&own[..], &values].concat()), &children)
    }

    pub fn configuration() -> Self {
        let mut sample = Self::default();
        sample.set_module(MODULE, &[("text", WATERING)]);
        let module = format!("{{12,{},0,1,0,0,0,0,2,1}}", header(MODULE, "Полив"));
        let value = format!("{{{{0,{}}},0}}", header(31, "Весна"));
        let values = [collection("bee0a08c-07eb-40c0-8544-5c364c171465", &[value])];
        let movements = format!("{{0,1,{{\"#\",{NIL},{{1,{}}}}}}}", uuid(50));
        let document = record(53, &[(0, "40"), (9, &header(40, "Сбор")), (24, &movements)]);
        let register = record(26, &[(0, "28"), (13, &header(50, "Урожай"))]);
        let source = format!("{{\"Pattern\",{}}}", reference(CATALOG_OBJECT));
        let handler = format!("\"BeforeWrite_ПередЗаписью\",{},\"ПередЗаписью\"", uuid(MODULE));
        let subscription = format!("{{1,{},{source},{handler}}}", header(60, "Запись"));
        let job = format!("{{2,{},\"\",\"\",1,0,{},\"Ночью\",3,10}}", header(70, "Ночь"), uuid(MODULE));
        let seasons = record(21, &[(0, "20"), (5, &header(30, "Сезоны"))]);
        let children = [
            sample.object(MODULES, MODULE, &module, &[]),
            sample.catalog(),
            sample.object("f6a80749-5ad7-400b-8519-39dc5dff2542", 30, &seasons, &values),
            sample.object("061d872a-5787-460e-95ac-ed74ea3a3e84", 40, &document, &[]),
            sample.object("b64d9a40-1642-11d6-a3c7-0050bae0a776", 50, &register, &[]),
            sample.object("4e828da6-0f44-4b5b-b1c0-a2b3cfe7bdcc", 60, &subscription, &[]),
            sample.object("11bdaf85-d5ad-4d91-bb24-aa0eee139052", 70, &job, &[]),
            sample.object(
                "09736b02-9cac-4e3f-b4f7-d3e9576ab948",
                80,
                &format!("{{6,{}}}", header(80, "Садовник")),
                &[],
            ),
        ];
        sample.configuration_root(&header(2, "Сад"), &children);
        sample
    }

    pub fn extension() -> Self {
        let mut sample = Self::default();
        sample.set_module(MODULE, &[("text", "&После(\"Полить\")\nПроцедура Р_Полить(Сорт)\nКонецПроцедуры")]);
        let module =
            sample.object(MODULES, MODULE, &format!("{{12,{},0,0,0,0,0,0,0,0}}", adopted(MODULE, "Полив")), &[]);
        sample.configuration_root(&adopted(2, "Теплица"), &[module]);
        sample.0.retain(|(name, _)| name != "root" && name != "version");
        sample.text("configinfo", &format!("{{0,{{216,0}}}},\r\n{{2,{},AAAA}},\r\n{{0}}", uuid(MAIN)));
        sample
    }

    /// A processor with an attribute of the configuration's catalog, or a report if the class is a report's.
    pub fn external(class: &str, code: &str) -> Self {
        let mut sample = Self::default();
        sample.set_module(2, &[("text", code)]);
        let fields =
            collection("ec6bb5e5-b7a8-4d75-bec9-658107a699cf", &[field(0, 3, "Сорт", &reference(CATALOG_REF))]);
        sample.root(class, &record(7, &[(0, "4"), (3, &header(2, "Обход"))]), &[fields]);
        let catalog = uuid(CATALOG);
        let objects = format!("{{1,{{{catalog},{catalog},1,{{{CATALOGS},\"Сорта\"}}}}}}");
        sample.text("copyinfo", &format!("{{4,{objects},{{1,{{{},{catalog},1}}}}}}", uuid(CATALOG_REF)));
        sample
    }

    pub fn processor(code: &str) -> Self {
        Self::external("c3831ec8-d8d5-4f93-8a22-f9bfae07327f", code)
    }
}
