//! The JSON Schema of the TOML format. Editors check files against it, and so do our messages.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::error::{Checked, Span, quote, unknown};
use super::file::File;
use crate::diagnostic::Diagnostic;

/// The JSON Schema of the TOML format, for editors.
pub fn schema() -> String {
    format!("{:#}\n", generate(false).as_value())
}

fn generate(inline_subschemas: bool) -> Schema {
    let mut settings = SchemaSettings::draft07().with_transform(RecursiveTransform(forbid_null));
    settings.inline_subschemas = inline_subschemas;
    settings.into_generator().into_root_schema_for::<File>()
}

/// Takes `null` out of the schema of an optional key, since TOML has no such value.
fn forbid_null(schema: &mut Schema) {
    if let Some(Value::Array(types)) = schema.get_mut("type") {
        types.retain(|name| name != "null");
    }
    if let Some(Value::Array(words)) = schema.get_mut("enum") {
        words.retain(|word| !word.is_null());
    }
    if let Some(Value::Array(forms)) = schema.get_mut("anyOf") {
        forms.retain(|form| form["type"] != "null");
    }
}

/// Finds a key or value of a file that the schema does not allow.
pub fn check(root: &Spanned<DeTable<'_>>) -> Checked {
    check_table(root.get_ref(), &root.span(), generate(true).as_value())
}

fn check_table(table: &DeTable<'_>, span: &Span, schema: &Value) -> Checked {
    let keys = &schema["properties"];
    for (key, value) in table {
        let name: &str = key.get_ref();
        let own = keys.get(name).unwrap_or(&schema["additionalProperties"]);
        if *own == false {
            let known = keys.as_object().into_iter().flat_map(|keys| keys.keys());
            return Err(unknown(&key.span(), "key", name, known.map(String::as_str)));
        }
        check_value(value, own)?;
    }
    match strings(&schema["required"]).find(|key| !table.contains_key(*key)) {
        Some(key) => Err(Diagnostic::error(
            format!("missing key {}", quote(key)),
            span.clone(),
        )),
        None => Ok(()),
    }
}

fn check_value(value: &Spanned<DeValue<'_>>, schema: &Value) -> Checked {
    let (span, forms) = (value.span(), forms(schema));
    let words: Vec<_> = forms.iter().flat_map(|(_, form)| words(form)).collect();
    let number = match value.get_ref() {
        DeValue::Integer(_) | DeValue::Float(_) => {
            f64::deserialize(value.clone().into_deserializer()).ok()
        }
        _ => None,
    };
    for &(sort, form) in &forms {
        match (sort, value.get_ref(), number) {
            ("object", DeValue::Table(table), _) => return check_table(table, &span, form),
            ("array", DeValue::Array(items), _) => {
                return (items.iter()).try_for_each(|item| check_value(item, &form["items"]));
            }
            ("string", DeValue::String(word), _)
                if !words.is_empty() && !words.contains(&&**word) =>
            {
                return Err(unknown(&span, "choice", word, words));
            }
            ("string", DeValue::String(_), _)
            | ("boolean", DeValue::Boolean(_), _)
            | ("number", _, Some(_)) => return Ok(()),
            ("integer", _, Some(number))
                if number.fract() == 0.0
                    && range(form).is_some_and(|[low, high]| (low..=high).contains(&number)) =>
            {
                return Ok(());
            }
            _ => {}
        }
    }
    let wanted: Vec<_> = match words[..] {
        [] => forms
            .iter()
            .filter_map(|&(sort, form)| describe(sort, form))
            .collect(),
        _ => words.iter().map(|word| format!("`\"{word}\"`")).collect(),
    };
    Err(Diagnostic::error(
        format!("expected {}", wanted.join(" or ")),
        span,
    ))
}

/// Each form that a value may take, with the name of its type.
fn forms(schema: &Value) -> Vec<(&str, &Value)> {
    let choices = [&schema["anyOf"], &schema["oneOf"]]
        .into_iter()
        .filter_map(Value::as_array);
    let own = strings(&schema["type"]).map(|sort| (sort, schema));
    own.chain(choices.flatten().flat_map(forms)).collect()
}

fn describe(sort: &str, form: &Value) -> Option<String> {
    Some(match sort {
        "object" => "a table".into(),
        "array" => "a list".into(),
        "boolean" => "`true` or `false`".into(),
        // One with no range stands only beside "a number".
        "integer" => {
            range(form).map(|[low, high]| format!("a whole number from {low} to {high}"))?
        }
        _ => format!("a {sort}"),
    })
}

fn range(form: &Value) -> Option<[f64; 2]> {
    Some([form["minimum"].as_f64()?, form["maximum"].as_f64()?])
}

fn words(form: &Value) -> impl Iterator<Item = &str> {
    strings(&form["enum"]).chain(strings(&form["const"]))
}

/// A string, or those of a list.
fn strings(value: &Value) -> impl Iterator<Item = &str> {
    let list = value.as_array().into_iter().flatten();
    list.chain([value]).filter_map(Value::as_str)
}
