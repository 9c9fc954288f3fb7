//! A form's XML. Designer capitalises its elements and puts names in attributes; EDT does neither.

use gyrfalcon_dump::xml::Element;
use gyrfalcon_link::COMPANION_SUFFIXES;
use gyrfalcon_schema::{EntryKind, FormElementKind, Interception};

use super::{DataPath, DynamicList, Form, FormElement};
use crate::handlers::Handler;
use crate::mentions::Mention;
use crate::report_schema;
use crate::texts::{Passage, capitalised, either, localised, trimmed, unprefixed};
use crate::types::Types;

impl Form {
    /// Reads everything below an element that lies in an item, or in the form itself.
    pub(super) fn visit(&mut self, parent: Element, item: Option<&str>) {
        for element in parent.children() {
            let is_listed = |list| parent.name() == list;
            match element.name() {
                // An extension's form carries a copy of the base's.
                "BaseForm" | "Title" | "title" | "ToolTip" | "toolTip" | "InputHint" | "inputHint" | "Presentation"
                | "presentation" => {}
                "Event" | "handlers" => self.read_event(element, item),
                "attributes" => self.read_attribute(element),
                "Attribute" if is_listed("Attributes") => self.read_attribute(element),
                "formCommands" => self.read_command(element),
                "Command" if is_listed("Commands") => self.read_command(element),
                "Parameter" | "parameters" => self.add_typed(element, FormElementKind::Parameter, None),
                "ConditionalAppearance" => self.read_settings(element, None),
                "AvailableTypes" | "availableTypes" => self.mentions.extend(Types::read(element).mentions()),
                // EDT may repeat a path in the other language.
                "paths" if parent.child("paths").is_some_and(|first| first.line() != element.line()) => {}
                _ => match item_name(element) {
                    Some(name) => {
                        self.read_item(element, &name, item, is_listed("ChildItems") || element.name() == "items")
                    }
                    None if element.is_leaf() => self.read_leaf(element, parent),
                    None => self.visit(element, item),
                },
            }
        }
    }

    fn read_leaf(&mut self, leaf: Element, parent: Element) {
        let Some(text) = trimmed(leaf) else { return };
        match leaf.name() {
            "Field" => self.add_path(text, leaf.line(), false),
            "segments" => {
                self.add_path(text, leaf.line(), matches!(parent.name(), "dataPath" | "footerDataPath" | "paths"))
            }
            name if name.ends_with("DataPath") => self.add_path(
                text,
                leaf.line(),
                matches!(name, "DataPath" | "FooterDataPath") && parent.name() != "Link",
            ),
            "Value" if parent.name() != "Item" && matches!(text, "true" | "false") => {
                self.mentions.extend(leaf.attribute("name").and_then(|role| Mention::if_name(&role, leaf.line())));
            }
            "CommandName" | "commandName" | "Command" | "command" | "CommandGroup" | "group" | "Ref" | "picture"
            | "Item" | "functionalOptions" | "role" | "ChoiceForm" | "choiceForm" | "SettingsStorage"
            | "settingsStorage" | "Value" | "value" | "color" | "font" => self.mentions.extend(Mention::in_text(leaf)),
            name if name.ends_with("Color") => self.mentions.extend(Mention::in_text(leaf)),
            _ => {}
        }
    }

    fn add_path(&mut self, text: &str, line: u32, is_binding: bool) {
        self.paths.push(DataPath { text: text.to_owned(), line, is_binding });
    }

    fn add(&mut self, element: Element, kind: FormElementKind, name: &str, parent: Option<&str>) -> &mut FormElement {
        let at = self.elements.len();
        self.elements.push(FormElement {
            kind,
            name: name.to_owned(),
            parent: parent.map(str::to_owned),
            types: Vec::new(),
            data_path: None,
            title: localised(element, "Title"),
            is_main: either(element, &["MainAttribute", "main"]) == Some("true"),
            line: element.line(),
        });
        &mut self.elements[at]
    }

    fn read_item(&mut self, element: Element, name: &str, parent: Option<&str>, is_listed: bool) {
        // Designer leaves the name of a form's command bar empty until it is edited.
        let name = if name.is_empty() { "FormCommandBar" } else { name };
        let suffix = parent.and_then(|parent| name.strip_prefix(parent));
        let is_companion = !is_listed && suffix.is_some_and(|suffix| COMPANION_SUFFIXES.contains(&suffix));
        if is_companion && element.is_leaf() {
            return;
        }
        let before = (self.elements.len() + 1, self.handlers.len());
        let added = self.add(element, FormElementKind::Item, name, parent);
        let is_untitled = added.title.is_none();
        added.types.push(item_kind(element));
        let path = either(element, &["CommandName", "commandName"]).or_else(|| element.child_text("DataPath"));
        added.data_path = path.or_else(|| segments(element.child("dataPath")?)).map(str::to_owned);
        self.visit(element, Some(name));
        if is_companion && is_untitled && before == (self.elements.len(), self.handlers.len()) {
            self.elements.pop();
        }
    }

    /// Adds an attribute, a column or a parameter, and reads what it mentions.
    fn add_typed(&mut self, element: Element, kind: FormElementKind, table: Option<&str>) {
        let Some(name) = own_name(element) else { return };
        let types = element.child("Type").or_else(|| element.child("valueType")).map(Types::read).unwrap_or_default();
        self.mentions.extend(types.mentions());
        self.add(element, kind, &name, table).types = types.names();
        for child in element.children() {
            match child.name() {
                "FunctionalOptions"
                | "View"
                | "Edit"
                | "UseAlways"
                | "Save"
                | "view"
                | "edit"
                | "notDefaultUseAlwaysAttributes"
                | "settingsSavedData" => self.visit(child, None),
                "functionalOptions" => self.read_leaf(child, element),
                _ => {}
            }
        }
    }

    fn read_attribute(&mut self, element: Element) {
        let Some(name) = own_name(element) else { return };
        let at = self.elements.len();
        self.add_typed(element, FormElementKind::Attribute, None);
        self.read_columns(element, &name);
        let Some(settings) = element.child("Settings").or_else(|| element.child("extInfo")) else { return };
        if !self.elements[at].types.iter().any(|name| name == "DynamicList") {
            return self.mentions.extend(Types::read(settings).mentions());
        }
        let table = settings.child("MainTable").or_else(|| settings.child("mainTable"));
        self.mentions.extend(table.and_then(Mention::in_text));
        let main_table = table.and_then(trimmed).map(str::to_owned);
        self.elements[at].data_path.clone_from(&main_table);
        // A list keeps the text of a query that it no longer uses.
        let is_manual = either(settings, &["ManualQuery", "customQuery"]) == Some("true");
        let query = settings
            .child("QueryText")
            .or_else(|| settings.child("queryText"))
            .filter(|_| is_manual)
            .and_then(Passage::read);
        settings.all("ListSettings").for_each(|list| self.read_settings(list, Some(&name)));
        self.lists.push(DynamicList { attribute: name, main_table, query });
    }

    fn read_columns(&mut self, holder: Element, table: &str) {
        for child in holder.children() {
            match child.name() {
                "Columns" => self.read_columns(child, table),
                "Column" | "columns" => self.add_typed(child, FormElementKind::Column, Some(table)),
                "AdditionalColumns" => self.read_columns(child, &child.attribute("table").unwrap_or_default()),
                "additionalColumns" => {
                    self.read_columns(child, child.child("tablePath").and_then(segments).unwrap_or_default())
                }
                _ => {}
            }
        }
    }

    /// Reads the fields and values in the filters, orders and appearance of the form or of one of its lists.
    pub(super) fn read_settings(&mut self, settings: Element, list: Option<&str>) {
        for (element, text) in settings.descendants().filter_map(|element| Some((element, trimmed(element)?))) {
            let kind = element.attribute("type").unwrap_or_default();
            // In a form's own appearance, `field` names an item.
            if unprefixed(&kind) == "Field" || element.name() == "field" && list.is_some() {
                self.add_path(
                    &list.map_or_else(|| text.to_owned(), |list| format!("{list}.{text}")),
                    element.line(),
                    false,
                );
            } else if kind.ends_with("DesignTimeValue") {
                self.mentions.extend(report_schema::value(text, element.line()));
            }
        }
    }

    fn read_event(&mut self, element: Element, item: Option<&str>) {
        let event = element.attribute("name").or_else(|| element.child_text("event").map(Into::into));
        let kind = if item.is_some() { EntryKind::ItemEvent } else { EntryKind::FormEvent };
        self.handlers.extend(event.and_then(|event| handler(element, kind, item, &event)));
    }

    fn read_command(&mut self, element: Element) {
        let Some(name) = own_name(element) else { return };
        self.add(element, FormElementKind::Command, &name, None);
        let actions = element.all("Action").chain(element.all("action").flat_map(Element::children));
        self.handlers.extend(actions.filter_map(|action| handler(action, EntryKind::FormCommand, Some(&name), &name)));
        for child in element
            .children()
            .filter(|child| !matches!(child.name(), "action" | "Title" | "title" | "ToolTip" | "toolTip"))
        {
            if child.is_leaf() { self.read_leaf(child, element) } else { self.visit(child, None) }
        }
    }
}

fn handler(element: Element, kind: EntryKind, item: Option<&str>, event: &str) -> Option<Handler> {
    let method = element.child("name").unwrap_or(element);
    let written = element.attribute("callType").or_else(|| element.child_text("callType").map(Into::into));
    let call_type = match written.as_deref() {
        Some("Override") => Some(Interception::Around),
        Some(word) => Interception::parse(word),
        // EDT leaves the first kind of call out.
        None => element.attribute("type").filter(|name| name.ends_with("Extension")).map(|_| Interception::Before),
    };
    Some(Handler {
        item: item.map(str::to_owned),
        call_type,
        ..Handler::new(kind, event, trimmed(method)?, method.line())
    })
}

fn own_name(element: Element) -> Option<String> {
    element.attribute("name").map(Into::into).or_else(|| element.child_text("name").map(str::to_owned))
}

fn item_name(element: Element) -> Option<String> {
    let tag = element.name();
    let is_item = match tag {
        "items" | "contextMenu" | "extendedTooltip" | "autoCommandBar" | "autoTable" => true,
        _ if tag.ends_with("Addition") => true,
        _ => tag.starts_with(|c: char| c.is_ascii_uppercase()) && element.attribute("id").is_some(),
    };
    is_item.then(|| own_name(element)).flatten()
}

/// Designer's name of an item's kind.
fn item_kind(element: Element) -> String {
    if element.name() != "items" {
        return capitalised(element.name());
    }
    let class = element.attribute("type").unwrap_or_default();
    match (unprefixed(&class), element.child_text("type")) {
        ("Decoration", Some("Label")) => "LabelDecoration",
        ("Decoration", _) => "PictureDecoration",
        ("FormGroup", None) => "ButtonGroup",
        ("Addition", None) => "SearchStringAddition",
        (class @ ("Button" | "Table"), _) | (class, None) => class,
        (_, Some("SpreadsheetDocumentField")) => "SpreadSheetDocumentField",
        (_, Some(kind)) => kind,
    }
    .to_owned()
}

fn segments(path: Element<'_>) -> Option<&str> {
    path.descendants().find(|element| element.name() == "segments").and_then(trimmed)
}
