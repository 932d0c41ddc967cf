//! The Java library: the functions that [`Native`] lists.
//!
//! Work that grows with the size of a string or collection burns fuel, so that a loop around it
//! is cut off as soon as any other.

mod builders;
mod chance;
mod collections;
mod display;
mod format;
mod forms;
mod memories;
mod numbers;
mod objects;
mod regex;
mod strings;

use enabl_program::{Native, TimeUnit};

pub(crate) use self::display::real_text;
use crate::{EventKind, fault::Run, machine::Machine, store::Ref};

/// The words of a call's arguments, the receiver first. Those beyond its own are garbage.
pub(crate) type Arguments = [u64; 5];

/// What printing costs, as an event takes far more room than a loop round takes time.
const PRINT_FUEL: usize = 25;

/// The longest period, which leaves room to add the time to it.
const MAX_MILLISECONDS: f64 = (1u64 << 53) as f64;

impl Machine<'_> {
    /// It rounds to the nearest, as the float 0.3 is a little more than 300 ms.
    fn milliseconds(&self, amount: f64, unit: u64) -> u64 {
        let scale = match unit {
            _ if unit == TimeUnit::Ticks as u64 => self.state.settings.tick_ms.get().into(),
            _ if unit == TimeUnit::Seconds as u64 => 1000.0,
            _ => 1.0,
        };
        (amount * scale).round().clamp(0.0, MAX_MILLISECONDS) as u64
    }

    #[inline(never)]
    pub(crate) fn native(&mut self, native: Native, arguments: Arguments) -> Run<u64> {
        use Native::*;
        let [first, second, third, ..] = arguments;
        self.scratch.is_peculiar |= !is_impersonal(native);
        match native {
            Print => self.display(Ref(first)).and_then(|text| self.print(text)),
            PrintLine | TruePrintLine | PrintStackTrace => {
                self.display(Ref(first)).and_then(|text| self.print(text + "\n"))
            }
            PrintEmptyLine => self.print("\n".to_owned()),
            PrintFormat => self.format(Ref(first), Ref(second)).and_then(|text| self.print(text)),
            Format => self.format(Ref(first), Ref(second)).and_then(|text| self.text_word(text)),
            ConstantTrue | Flush => Ok(1),
            Milliseconds => Ok(self.milliseconds(f64::from_bits(first), second)),
            ChooseForm => self.choose_form(Ref(first), Ref(second)),

            NewObject => Ok(self.new_object().0),
            AreEqual => self.equals(Ref(first), Ref(second), 0).map(u64::from),

            Equals | ToString | HashCode | ValueOf | CompareTo | EnumName | EnumOrdinal => {
                self.object_native(native, Ref(first), Ref(second))
            }

            IntValue | LongValue | FloatValue | DoubleValue | ShortValue | ByteValue
            | BooleanValue | CharValue => self.unbox_as(native, Ref(first)),
            ParseInt | ParseIntRadix | ParseLong | ParseLongRadix | ParseShort | ParseByte
            | ParseFloat | ParseDouble | ParseBoolean => self.parse(native, Ref(first), second),
            ToBinaryString | ToHexString | ToOctalString | LongToBinaryString | LongToHexString
            | ToRadixString => self.text_word(numbers::in_radix(native, first, second)),
            BoxIsNaN => numbers::math(IsNaN, self.unbox_as(DoubleValue, Ref(first))?, 0),
            BoxIsInfinite => numbers::math(IsInfinite, self.unbox_as(DoubleValue, Ref(first))?, 0),
            IsNaN | IsInfinite | AbsInt | AbsLong | AbsReal | MinInteger | MinReal | MaxInteger
            | MaxReal | FloorDivInt | FloorDivLong | FloorMod | RoundFloat | RoundDouble
            | Signum | Floor | Ceil | Rint | Sqrt | Cbrt | Exp | Log | Log10 | Sin | Cos | Tan
            | Asin | Acos | Atan | Sinh | Cosh | Tanh | BitCount | SignumInteger | ToRadians
            | ToDegrees | Pow | Atan2 | Hypot => numbers::math(native, first, second),

            MathRandom | NewRandom | NewSeededRandom | SetSeed | NextInt | NextIntBelow
            | NextLong | NextBoolean | NextFloat | NextDouble | NextGaussian | Shuffle
            | ShuffleWith => self.chance_native(native, first, second),

            IsDigit | IsLetter | IsLetterOrDigit | IsWhitespace | IsUpperCase | IsLowerCase
            | CharToUpperCase | CharToLowerCase => Ok(strings::classify(native, first as u16)),
            NumericValue => Ok(strings::digit(first, 36)),
            Digit => Ok(strings::digit(first, second)),
            NewEmptyString => self.text_word(""),
            StringOfChars | StringOfSomeChars | Join | NewBuilder | NewBuilderWith | Append
            | Insert | DeleteCharAt | DeleteText | Splice | SetCharAt | ReverseText | SetLength => {
                self.building_native(native, arguments)
            }
            NewString | Length | TextIsEmpty | CharAt | SubstringFrom | Substring | IndexOfText
            | IndexOfTextFrom | IndexOfChar | IndexOfCharFrom | LastIndexOfText
            | LastIndexOfTextFrom | LastIndexOfChar | LastIndexOfCharFrom | ContainsText
            | StartsWith | StartsWithAt | EndsWith | EqualsIgnoreCase | CompareToIgnoreCase
            | Trim | ToUpperCase | ToLowerCase | Intern | ConcatText | Repeat | ReplaceText
            | ReplaceChar | ToCharArray => self.string_native(native, Ref(first), second, third),
            ReplaceAll | ReplaceFirst | Matches | Split | SplitAtMost => {
                self.regex_native(native, Ref(first), Ref(second), third)
            }

            NewList | NewStack | NewListFrom | NewSet | NewSetFrom | NewMap | NewMapFrom
            | Duplicate | Size | IsEmpty | Clear | Contains | ContainsAll | Add | AddAll
            | Remove | RemoveAll | RetainAll | ToArray | Frequency | Least | Greatest | AsList => {
                self.collection_native(native, Ref(first), Ref(second))
            }
            Iterate | HasNext | Next | RemoveCurrent | SetCurrent | NextIndex => {
                self.iterator_native(native, Ref(first), Ref(second))
            }
            SetElementAt => self.list_native(Set, Ref(first), third, Ref(second)),
            InsertElementAt => self.list_native(AddAt, Ref(first), third, Ref(second)),
            Get | GetFirst | GetLast | Set | AddAt | AddFirst | Push | RemoveAt | RemoveFirst
            | RemoveLast | Poll | PollLast | Pop | Peek | PeekFirst | PeekLast | AddAllAt
            | SubList | Swap | IndexOf | LastIndexOf | Sort | Reverse => {
                self.list_native(native, Ref(first), second, Ref(third))
            }
            NextInLoop => self.iterator_native(Next, Ref(first), Ref::NULL),
            IterateKeys => self.iterator_native(Iterate, Ref(first), Ref::NULL),
            Put | PutIfAbsent | PutIfPresent | IterateValues | IterateEntries | PutAll | Lookup
            | LookupOr | RemoveKey | ContainsValue | Keys | Values | Entries | EntryKey
            | EntryValue => self.map_native(native, Ref(first), Ref(second), Ref(third)),
            ArrayToString | DeepToString | ArraysEqual | SortArray | SearchArray | Fill
            | FillRange | CopyOf | CopyOfRange | CopyArray => self.array_native(native, arguments),

            CharacterByName | CharacterName | EntityName | MemoryOf | WorldMemory | NewMemory
            | NewNamedMemory | RegisteredMemory | CloneFact => {
                self.directory_native(native, Ref(first))
            }
            AddFact | AddFacts | DeleteFact | DeleteFacts | ClearMemory | LookupFacts
            | ContainsFact => self.memory_native(native, Ref(first), Ref(second)),
            FindFirst | FindLast | FindNext | FindPrev | FindAll | CountBefore | CountAfter
            | CountBetween => self.episodic_native(native, arguments),

            IsUnsuppressed => Ok(self.is_unsuppressed().into()),
            CanPursue => {
                self.can_pursue(enabl_program::GoalId(first as u32), Ref(second)).map(u64::from)
            }
            Intend | Conclude | FitsPlan | Appraise | Threshold | Decay | ExplainPotential
            | ReportEmotion | React | Review | Decide | Enact | IsAsExpected | Learn | Release
            | Retire => self.mind_native(native, arguments),
            Listens | Ways | Occupation | IsOccupied | Options | GoalDistance | Likeness
            | Contradiction | Undoing | Hinders | Longest | HoldOwnGoals | AwaitStep
            | Undertake | FreeWay | TellDirector => self.direction_native(native, arguments),

            CurrentStep
            | CurrentBehavior
            | RootBehavior
            | IsValid
            | IsParent
            | GetProperty
            | SetProperty
            | DeleteProperty
            | SucceedStep
            | FailStep
            | ResetStep
            | Suspend
            | Unsuspend
            | SetPriority
            | SetPersistent
            | SetPersistentWhenFails
            | SetPersistentWhenSucceeds
            | SetIgnoreFailure
            | SetEffectOnly
            | SetScore
            | AddScore
            | Spawn
            | SpawnAt => self.tree_native(native, [first, second, third]),
        }
    }

    /// Returns true, for `truePrintln`.
    fn print(&mut self, text: String) -> Run<u64> {
        self.burn(PRINT_FUEL)?;
        self.acted_without_writing();
        self.emit(self.context.who, EventKind::Print(text));
        Ok(1)
    }

    fn text_word(&mut self, text: impl Into<std::sync::Arc<str>>) -> Run<u64> {
        self.new_text(text).map(|text| text.0)
    }
}

/// Whether a function is known not to be [peculiar](crate::machine::Scratch::is_peculiar).
fn is_impersonal(native: Native) -> bool {
    use Native::*;
    // The table keeps its order, as stored programs depend on it.
    let arithmetic = IsNaN as u16..=Hypot as u16;
    arithmetic.contains(&(native as u16))
        || matches!(
            native,
            ConstantTrue | Equals | AreEqual | EnumOrdinal | IsUnsuppressed | CanPursue
        )
}

/// For the arm of a group's `match` that [`Machine::native`] never sends there.
pub(crate) fn misrouted(native: Native) -> ! {
    unreachable!("{native:?} belongs to another group")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_impersonal_range_of_the_table_is_only_arithmetic() {
        let range = &Native::ALL[Native::IsNaN as usize..=Native::Hypot as usize];
        for signature in range.iter().flat_map(|it| it.signatures()) {
            let mut parameters = signature.split(['(', ',', ')']).skip(1).map(str::trim);
            let are_numbers =
                parameters.all(|it| ["int", "long", "float", "double", ""].contains(&it));
            assert!(signature.starts_with("static") && are_numbers, "{signature}");
            assert!(!signature.ends_with("()"), "{signature}");
        }
    }
}
