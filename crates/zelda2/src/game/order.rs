//! The game reads a layout from left to right, and later commands paint over earlier ones.

use std::ops::Range;

use super::{Command, CommandKind, HEIGHT, Object, Sideview};

const LAVA_ROWS: Range<usize> = 10..HEIGHT;

impl Command {
    /// How many columns it covers; none for a floor or a page skip.
    pub fn width(self, great: bool) -> usize {
        match self.kind {
            CommandKind::Object { y, id } => Object::painted(id, y, great).width,
            CommandKind::Lava { width } => width,
            CommandKind::Elevator { .. } => 2,
            CommandKind::Collectable { .. } | CommandKind::Unknown { .. } => 1,
            CommandKind::Floor { .. } | CommandKind::PageSkip { .. } => 0,
        }
    }

    /// The same command over some of its columns; `None` if its width is not its own to choose.
    pub(super) fn cut_to(self, columns: Range<usize>, great: bool) -> Option<Self> {
        let width = columns.len();
        let kind = match self.kind {
            CommandKind::Lava { .. } if width > 0 => CommandKind::Lava { width },
            CommandKind::Object { y, id } if (1..=16).contains(&width) && Object::has_free_width(id, great) => {
                CommandKind::Object { y, id: id & 0xF0 | (width - 1) as u8 }
            }
            _ => return None,
        };
        Some(Self { x: columns.start, kind })
    }

    /// Whether it matters which of the two is painted first, if they share a column.
    fn clashes_with(self, other: Self, great: bool) -> bool {
        let paint = |command: Self| match command.kind {
            CommandKind::Object { y, id } => {
                let object = Object::painted(id, y, great);
                // A bridge's two rows differ, so two bridges agree only when they are level.
                let level = (object.kind.effect() == super::Effect::Bridge).then_some(y);
                Some((y..y + object.height, Some((object.kind, level))))
            }
            CommandKind::Lava { .. } => Some((LAVA_ROWS, None)),
            _ => None,
        };
        paint(self).zip(paint(other)).is_some_and(|((rows, look), (other_rows, other_look))| {
            look != other_look && rows.start < other_rows.end && other_rows.start < rows.end
        })
    }
}

impl Sideview {
    /// Whether no command stands left of the one before it.
    pub fn is_in_column_order(&self) -> bool {
        self.commands.is_sorted_by_key(|command| command.x)
    }

    /// Sorts the commands by column, and paints the same objects over one another as before: an object that sorting
    /// would put under an earlier one is cut in two where that one starts.
    pub(crate) fn sort_by_column(&mut self, great: bool) {
        if self.is_in_column_order() {
            return;
        }
        let mut pieces: Vec<Command> = Vec::with_capacity(self.commands.len());
        for &command in &self.commands {
            let (mut rest, end) = (command, command.x + command.width(great));
            let starts_inside = |earlier: &&Command| (command.x + 1..end).contains(&earlier.x);
            let under = pieces.iter().filter(starts_inside).filter(|earlier| earlier.clashes_with(command, great));
            let mut cuts: Vec<usize> = under.map(|earlier| earlier.x).collect();
            cuts.sort_unstable();
            for cut in cuts {
                if let Some((left, right)) = rest.cut_to(rest.x..cut, great).zip(rest.cut_to(cut..end, great)) {
                    pieces.push(left);
                    rest = right;
                }
            }
            pieces.push(rest);
        }
        pieces.sort_by_key(|command| command.x);
        self.commands = pieces;
    }
}
