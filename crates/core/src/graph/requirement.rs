use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

/// A set of up to eight abilities, one bit each. A format gives the bits their names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Abilities(pub u8);

impl Abilities {
    /// No abilities.
    pub const NONE: Self = Self(0);
    /// All eight abilities.
    pub const ALL: Self = Self(u8::MAX);

    /// Each of the 256 sets.
    pub fn every_set() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).map(Self)
    }

    /// The bits that are set, from 0 to 7.
    pub fn bits(self) -> impl Iterator<Item = usize> {
        (0..8).filter(move |bit| self.0 >> bit & 1 == 1)
    }

    /// This set without the abilities of `other`.
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// A condition on abilities, as a truth table with one bit for each of the 256 sets.
///
/// `&`, `|` and `!` therefore work on all sets at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Requirement([u64; 4]);

impl Requirement {
    /// Met by no set.
    pub const NEVER: Self = Self([0; 4]);
    /// Met by every set.
    pub const ALWAYS: Self = Self([u64::MAX; 4]);

    /// Met by the sets that have ability number `bit`, from 0 to 7.
    pub const fn ability(bit: usize) -> Self {
        const ALL: u64 = u64::MAX;
        match bit {
            6 => Self([0, ALL, 0, ALL]),
            7 => Self([0, 0, ALL, ALL]),
            // Alternating runs of 2^bit zeros and 2^bit ones.
            _ => Self([!(ALL / ((1 << (1 << bit)) + 1)); 4]),
        }
    }

    /// Met by the sets that have all of these abilities.
    pub fn all_of(abilities: Abilities) -> Self {
        abilities.bits().fold(Self::ALWAYS, |so_far, bit| so_far & Self::ability(bit))
    }

    /// What is left of the requirement for a player who is given ability number `bit`.
    pub fn assuming(self, bit: usize) -> Self {
        let with = (self & Self::ability(bit)).0;
        Self(match bit {
            6 => [with[1], with[1], with[3], with[3]],
            7 => [with[2], with[3], with[2], with[3]],
            _ => with.map(|word| word | word >> (1 << bit)),
        })
    }

    /// A minimal set that meets the requirement: the one with the lowest number.
    #[inline]
    pub fn first(self) -> Option<Abilities> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(Abilities(64 * word as u8 + self.0[word].trailing_zeros() as u8))
    }

    /// Whether a set of abilities meets the requirement.
    #[inline]
    pub const fn is_met_by(self, abilities: Abilities) -> bool {
        self.0[abilities.0 as usize / 64] >> (abilities.0 % 64) & 1 == 1
    }

    /// Whether no set meets the requirement.
    #[inline]
    pub const fn is_never(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    /// Whether every set that meets this requirement meets `other` too.
    #[inline]
    pub fn implies(self, other: Self) -> bool {
        (self & !other).is_never()
    }

    /// How many sets meet the requirement.
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The sets that meet the requirement and have no subset that also meets it, smallest first.
    pub fn minimal_sets(self) -> Vec<Abilities> {
        let mut meeting: Vec<Abilities> = Abilities::every_set().filter(|&set| self.is_met_by(set)).collect();
        meeting.sort_by_key(|set| set.0.count_ones());
        let mut minimal: Vec<Abilities> = Vec::new();
        for set in meeting {
            if minimal.iter().all(|smaller| smaller.without(set) != Abilities::NONE) {
                minimal.push(set);
            }
        }
        minimal
    }
}

/// Met by every set, or by none.
impl From<bool> for Requirement {
    #[inline]
    fn from(is_met: bool) -> Self {
        if is_met { Self::ALWAYS } else { Self::NEVER }
    }
}

impl BitAnd for Requirement {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        Self([a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]])
    }
}

impl BitOr for Requirement {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        Self([a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]])
    }
}

impl Not for Requirement {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        let a = self.0;
        Self([!a[0], !a[1], !a[2], !a[3]])
    }
}

impl BitAndAssign for Requirement {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitOrAssign for Requirement {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
