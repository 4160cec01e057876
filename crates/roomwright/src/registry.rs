use roomwright_core::{Check, Error, Format, Probe, Result, UNREADABLE, words};

/// Every format, in the order in which a path is offered to them.
pub fn formats() -> impl Iterator<Item = &'static dyn Format> + Clone {
    [
        roomwright_zelda2::FORMATS,
        roomwright_adventure::FORMATS,
        roomwright_skyward::FORMATS,
        roomwright_minimap::FORMATS,
    ]
    .into_iter()
    .flatten()
    .copied()
}

/// The format that `--kind` names.
pub fn format_named(kind: &str) -> Result<&'static dyn Format> {
    formats().find(|format| format.name().eq_ignore_ascii_case(kind)).ok_or_else(|| {
        Error::Usage(format!("there is no kind `{kind}`; {}", words::suggest(kind, formats().map(Format::name))))
    })
}

pub(crate) fn recognise(probe: &Probe<'_>) -> Result<&'static dyn Format> {
    formats().find(|format| format.recognises(probe)).ok_or_else(|| {
        if probe.entries.is_none() && probe.bytes.is_empty() {
            let remedy = "restore it, or start from `roomwright new`";
            return UNREADABLE.in_file(probe.path, "the file is empty").remedy(remedy).into();
        }
        let kinds = words::list(formats().map(Format::name), "or");
        let remedy =
            format!("if it is part of a game's data, name that folder; or give the format with --kind {kinds}");
        UNREADABLE.in_file(probe.path, "this is of no format that Roomwright knows").remedy(remedy).into()
    })
}

/// Every check of every format.
pub fn checks() -> Vec<&'static Check> {
    std::iter::once(&UNREADABLE).chain(formats().flat_map(Format::checks)).collect()
}

/// The check with this code, whatever its letter case.
pub fn explain(code: &str) -> Result<&'static Check> {
    let checks = checks();
    checks.iter().copied().find(|check| check.code.eq_ignore_ascii_case(code)).ok_or_else(|| {
        let closest = words::closest(code, checks.iter().map(|check| check.code));
        let remedy = closest.map_or("`roomwright explain` lists them".into(), |name| format!("did you mean `{name}`?"));
        Error::Usage(format!("there is no check `{code}`; {remedy}"))
    })
}
