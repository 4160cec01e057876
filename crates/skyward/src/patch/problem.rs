//! Problems with applying a patch list.

roomwright_core::checks! {
    FAILED = Error PatchFailed "An operation of a patch list cannot be applied."
        "The operation selects nothing, selects another actor than `expect` states, names an unknown field, \
        or would give an object a serial that is taken. Nothing is written until all such errors are fixed. If the \
        list was written for the other release, name that release's stages in the option `written-for`.";
    NOT_APPLIED = Warning PatchNotApplied "Part of a patch list was not applied."
        "Start flags are in the game's code, `oarcadd` and `oarcdelete` need real archives, and a list may cover more \
        stages than were opened. The HD randomizer skips some operations without a message, such as those without \
        `room`; they are skipped here too. The rest of the list is applied and written, unless the option `strict` is \
        set.";
    DOUBTFUL = Warning PatchDoubtful "An operation of a patch list was applied, but may not do what was meant."
        "A value was truncated to its field's width, as in the randomizer, or an operation written for the other \
        release overwrote a field that differs between the releases. In a list for the HD randomizer, a serial \
        may be taken, or a key may have no effect. Check the result with `diff`. With the option \
        `strict`, nothing is written. Two cases are only notes: a value of an option that no condition tests for, and \
        an encoding or letter case that the randomizer would not read.";
}

/// What went wrong with one operation. Each variant holds the message.
#[derive(Debug)]
pub(super) enum PatchProblem {
    Failed(String),
    NotApplied(String),
    Doubtful(String),
    /// The operation gave an object a serial that is taken.
    Clash(String),
    /// Describes the selected entry, which only the other release has.
    Missing(String),
}
