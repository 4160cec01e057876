//! `fmt` for JSON: the usual key order and spacing, with every value and comment kept.

use roomwright_core::json::{self, Comments};

use super::{
    FIELDS, HEX_KEYS, Pool, PropertySpan, Spacing, field_named, one_line, read::decode_hex, write::usual_place,
};

impl Pool {
    /// Its JSON in the usual order and layout.
    pub(crate) fn tidy_json(&self) -> roomwright_core::Result<String> {
        let (text, newline, count) = (self.source().text(), self.source().newline(), self.rooms().len());
        let mut comments = Comments::of(self.source());
        let (spacing, list) = (Spacing { newline, ..Spacing::USUAL }, json::span(&json::parse(self.source())?));
        let mut lines: Vec<String> = comments.before(list.start).into_iter().chain(["["]).map(str::to_owned).collect();
        for index in 0..count {
            let span = &self.record(index).span;
            lines.extend(comments.before(span.start).into_iter().map(|comment| [spacing.indent, comment].concat()));
            let record = spacing.record(self.tidy_lines(index, &mut comments), |text, line| text.push_str(&line));
            let (comma, next) =
                if index + 1 < count { (",", self.record(index + 1).span.start) } else { ("", list.end) };
            lines.push([spacing.indent, &record, comma, &comments.after(span.end, next)].concat());
        }
        lines.extend(comments.before(list.end).into_iter().map(|comment| [spacing.indent, comment].concat()));
        lines.extend(["]"].into_iter().chain(comments.before(text.len())).map(str::to_owned));
        Ok(lines.join(newline) + newline)
    }

    fn tidy_lines(&self, index: usize, comments: &mut Comments<'_>) -> Vec<String> {
        let (record, is_linked) = (self.record(index), self.rooms()[index].linked_room_name.is_some());
        let ends = record.properties.iter().skip(1).map(|next| next.key.start).chain([record.span.end]);
        let with_comments = record.properties.iter().zip(ends).map(|(property, next)| {
            let above = comments.before(property.value.start);
            let is_commented = !comments.before(property.value.end).is_empty();
            (property, above, self.tidy_property(property, is_commented), comments.after(property.value.end, next))
        });
        let mut properties: Vec<_> = with_comments.collect();
        properties.sort_by_cached_key(|(property, ..)| usual_place(self.key(property), is_linked));
        let (mut lines, last) = (Vec::new(), properties.len().saturating_sub(1));
        for (place, (_, above, pair, beside)) in properties.into_iter().enumerate() {
            lines.extend(above.into_iter().map(str::to_owned));
            lines.push([pair.as_str(), if place < last { "," } else { "" }, &beside].concat());
        }
        lines.extend(comments.before(record.span.end).into_iter().map(str::to_owned));
        lines
    }

    fn tidy_property(&self, property: &PropertySpan, is_commented: bool) -> String {
        let key = field_named(self.key(property)).map(|field| FIELDS[field].key);
        let value = &self.source().text()[property.value.clone()];
        let tidy = match serde_json::from_str(value) {
            Ok(serde_json::Value::String(digits)) if key.is_some_and(|key| HEX_KEYS.contains(&key)) => {
                decode_hex(&digits).ok().map(|bytes| format!("\"{}\"", hex::encode_upper(bytes)))
            }
            _ if is_commented || !value.starts_with('[') => None,
            _ => {
                let source = roomwright_core::Source::new("", value);
                // Numbers and objects of unknown keys stay as they were typed.
                let list = json::parse(&source).ok().map(serde_json::Value::from);
                list.filter(|list| {
                    key.is_some() || list.as_array().is_some_and(|items| items.iter().all(|item| item.is_string()))
                })
                .as_ref()
                .map(one_line)
            }
        };
        let key = key.map_or_else(|| self.source().text()[property.key.clone()].into(), |key| format!("\"{key}\""));
        format!("{key}: {}", tidy.as_deref().unwrap_or(value))
    }
}
