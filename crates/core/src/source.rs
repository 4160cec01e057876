use std::{
    borrow::Cow,
    fmt,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// A byte range in a [`Source`]'s text.
pub type Span = std::ops::Range<usize>;

/// Replaces one span of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Splice {
    /// The text to remove; empty for an insertion.
    pub span: Span,
    /// The text to insert.
    pub text: String,
}

impl Splice {
    /// Replaces `span` by `text`.
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }
}

/// Bytes that are not valid in their encoding.
#[derive(Debug)]
pub struct InvalidText {
    /// The text, with a replacement character for each invalid sequence.
    pub source: Source,
    /// The first of those characters.
    pub span: Span,
}

/// A decoded text file that remembers how it was saved. Cloning is cheap.
#[derive(Clone)]
pub struct Source(Arc<Decoded>);

struct Decoded {
    path: PathBuf,
    text: String,
    byte_order_mark: Option<&'static Encoding>,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// Text that came from no file on disk, or from plain UTF-8.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        Self::with_mark(path.into(), text.into(), None)
    }

    fn with_mark(path: PathBuf, text: String, byte_order_mark: Option<&'static Encoding>) -> Self {
        Self(Arc::new(Decoded { path, text, byte_order_mark, line_starts: OnceLock::new() }))
    }

    /// Decodes UTF-8, or what a byte order mark names.
    pub fn decode(path: impl Into<PathBuf>, bytes: &[u8]) -> Result<Self, InvalidText> {
        let (text, _, malformed) = UTF_8.decode(bytes);
        let source = Self::with_mark(path.into(), text.into_owned(), Encoding::for_bom(bytes).map(|mark| mark.0));
        match malformed.then(|| source.text().find(char::REPLACEMENT_CHARACTER)).flatten() {
            Some(at) => Err(InvalidText { source, span: at..at + char::REPLACEMENT_CHARACTER.len_utf8() }),
            None => Ok(source),
        }
    }

    /// The file's path, as the user gave it.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// The text, without a byte order mark and with its own line ends.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// Whether the file starts with a byte order mark.
    pub fn has_byte_order_mark(&self) -> bool {
        self.0.byte_order_mark.is_some()
    }

    /// Whether the file was saved as UTF-16.
    pub fn is_utf16(&self) -> bool {
        self.0.byte_order_mark.is_some_and(|encoding| encoding != UTF_8)
    }

    /// The line end that new lines should use: that of the file's first line.
    pub fn newline(&self) -> &'static str {
        let bytes = self.text().as_bytes();
        match memchr::memchr2(b'\r', b'\n', bytes).map(|at| &bytes[at..]) {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        }
    }

    fn line_starts(&self) -> &[usize] {
        self.0.line_starts.get_or_init(|| {
            let bytes = self.text().as_bytes();
            let ends = memchr::memchr2_iter(b'\r', b'\n', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
            std::iter::once(0).chain(ends.map(|at| at + 1)).collect()
        })
    }

    /// The line that holds `offset`, counted from 1. LF, CRLF and CR each end a line.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The span of a line counted from 1, without its line end; empty and at the end when there is no such line.
    pub fn line_span(&self, line: usize) -> Span {
        let start_of = |index: usize| self.line_starts().get(index).copied().unwrap_or(self.text().len());
        let start = start_of(line.saturating_sub(1));
        start..start + self.text()[start..start_of(line)].trim_end_matches(['\r', '\n']).len()
    }

    /// The span of each line, without its line end. A final line end starts no further line.
    pub fn lines(&self) -> impl Iterator<Item = Span> {
        let count = self.line_starts().partition_point(|&start| start < self.text().len());
        (1..=count).map(|line| self.line_span(line))
    }

    /// The text with the splices made. They must not overlap; insertions at one place keep their order.
    pub fn spliced(&self, splices: impl IntoIterator<Item = Splice>) -> String {
        let mut splices: Vec<Splice> = splices.into_iter().collect();
        splices.sort_by_key(|splice| (splice.span.start, splice.span.end));
        let mut text = String::with_capacity(self.text().len());
        let mut copied = 0;
        for splice in splices {
            text += &self.text()[copied..splice.span.start];
            text += &splice.text;
            copied = splice.span.end;
        }
        text + &self.text()[copied..]
    }

    /// The bytes that it was decoded from.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        if self.has_byte_order_mark() { self.encode(self.text()).into() } else { self.text().as_bytes().into() }
    }

    /// Another text as this file's bytes: the same encoding and byte order mark.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let marked = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        match self.0.byte_order_mark {
            None => text.into(),
            Some(encoding) if encoding == UTF_16LE => marked().flat_map(u16::to_le_bytes).collect(),
            Some(encoding) if encoding == UTF_16BE => marked().flat_map(u16::to_be_bytes).collect(),
            Some(_) => ["\u{feff}", text].concat().into(),
        }
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Source").field(&self.path()).finish()
    }
}
