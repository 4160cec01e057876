//! `fmt` for the text form. Lines paint over one another in order, so only their spacing changes.

use super::{INDENT, TextForm, lines::BlockKind};

impl TextForm {
    /// The text with each room's lines indented, one blank line above each room, and no space at the ends of lines.
    pub(crate) fn pretty(&self) -> String {
        let (mut lines, mut waiting) = (Vec::<String>::new(), Vec::new());
        let mut statements = self
            .blocks
            .iter()
            .flat_map(|block| {
                [(&block.head, Some(block.kind))].into_iter().chain(block.lines.iter().map(|line| (line, None)))
            })
            .peekable();
        // Comments and blank lines wait for the next statement, and are indented as it is.
        let flush = |lines: &mut Vec<String>, waiting: &mut Vec<&str>, indent: &str| {
            for line in waiting.drain(..) {
                if !line.is_empty() {
                    lines.push([indent, line].concat());
                } else if lines.last().is_some_and(|last| !last.is_empty()) {
                    lines.push(String::new());
                }
            }
        };
        for span in self.source.lines() {
            waiting.push(self.source.text()[span.clone()].trim());
            match statements.next_if(|(statement, _)| statement.start < span.end) {
                Some((_, Some(kind))) => {
                    if kind != BlockKind::File && !waiting.contains(&"") {
                        waiting.insert(0, "");
                    }
                    flush(&mut lines, &mut waiting, "");
                }
                Some((_, None)) => flush(&mut lines, &mut waiting, INDENT),
                None => {}
            }
        }
        flush(&mut lines, &mut waiting, "");
        let newline = self.source.newline();
        lines.join(newline).trim_end().to_owned() + newline
    }
}
