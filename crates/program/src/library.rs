//! The Java library that programs can call: one table for the compiler, the runtime and the docs.

use serde::{Deserialize, Serialize};

use crate::{Purity, Type};

macro_rules! natives {
    ($($variant:ident, $purity:ident: $($signature:literal),+;)*) => {
        /// A library function that the runtime implements.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Native {
            $($(#[doc = concat!("- `", $signature, "`")])+ $variant,)*
        }

        impl Native {
            /// All of them.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The ways to call it, as `[static] Result Owner.name(Parameters)` or `new Class(…)`.
            ///
            /// `E`, `K` and `V` are the receiver's type arguments, and `T` is inferred. `T...`
            /// arrives as an array. `T[]` is any array, and `T` may then be primitive. `Character`
            /// is the running kind. A constructor serves every name of its class, unless one of
            /// them has a constructor of its own.
            pub fn signatures(self) -> &'static [&'static str] {
                match self {
                    $(Self::$variant => &[$($signature),+],)*
                }
            }

            /// What a call can do besides giving a result.
            pub fn purity(self) -> Purity {
                match self {
                    $(Self::$variant => Purity::$purity,)*
                }
            }
        }
    };
}

// Stored programs hold positions in this table, so new entries go at its end.
natives! {
    // Output
    Print, Effect: "static void System.out.print(Object)", "static void System.err.print(Object)";
    PrintLine, Effect: "static void System.out.println(Object)",
        "static void System.err.println(Object)";
    PrintEmptyLine, Effect: "static void System.out.println()", "static void System.err.println()";
    PrintFormat, Effect: "static void System.out.printf(String, Object...)",
        "static void System.out.format(String, Object...)",
        "static void System.err.printf(String, Object...)";
    Flush, Pure: "static void System.out.flush()", "static void System.err.flush()";
    TruePrintLine, Effect: "static boolean Character.truePrintln(Object)";
    ConstantTrue, Pure: "static boolean Character.constantTrue(Object)";

    // Any object
    NewObject, Pure: "new Object()";
    Equals, Pure: "boolean Object.equals(Object)";
    AreEqual, Pure: "static boolean Objects.equals(Object, Object)";
    ToString, Pure: "String Object.toString()";
    HashCode, Pure: "int Object.hashCode()";
    ValueOf, Pure: "static String String.valueOf(Object)",
        "static String Integer.toString(Integer)", "static String Long.toString(Long)",
        "static String Float.toString(Float)", "static String Double.toString(Double)",
        "static String Short.toString(Short)", "static String Byte.toString(Byte)",
        "static String Boolean.toString(Boolean)",
        "static String java.lang.Character.toString(java.lang.Character)";
    CompareTo, Pure: "int String.compareTo(String)", "int Integer.compareTo(Integer)",
        "int Long.compareTo(Long)", "int Short.compareTo(Short)", "int Byte.compareTo(Byte)",
        "int Float.compareTo(Float)", "int Double.compareTo(Double)",
        "int Boolean.compareTo(Boolean)", "int java.lang.Character.compareTo(java.lang.Character)",
        "int Enum.compareTo(Enum)", "static int Integer.compare(Integer, Integer)",
        "static int Long.compare(Long, Long)", "static int Float.compare(Float, Float)",
        "static int Double.compare(Double, Double)", "static int Boolean.compare(Boolean, Boolean)",
        "static int java.lang.Character.compare(java.lang.Character, java.lang.Character)";
    PrintStackTrace, Effect: "void Throwable.printStackTrace()";
    EnumName, Pure: "String Enum.name()";
    EnumOrdinal, Pure: "int Enum.ordinal()";

    // Numbers
    IntValue, Pure: "int Number.intValue()";
    LongValue, Pure: "long Number.longValue()";
    FloatValue, Pure: "float Number.floatValue()";
    DoubleValue, Pure: "double Number.doubleValue()";
    ShortValue, Pure: "short Number.shortValue()";
    ByteValue, Pure: "byte Number.byteValue()";
    BooleanValue, Pure: "boolean Boolean.booleanValue()";
    CharValue, Pure: "char java.lang.Character.charValue()";
    ParseInt, Pure: "static int Integer.parseInt(String)";
    ParseIntRadix, Pure: "static int Integer.parseInt(String, int)";
    ParseLong, Pure: "static long Long.parseLong(String)";
    ParseLongRadix, Pure: "static long Long.parseLong(String, int)";
    ParseShort, Pure: "static short Short.parseShort(String)";
    ParseByte, Pure: "static byte Byte.parseByte(String)";
    ParseFloat, Pure: "static float Float.parseFloat(String)";
    ParseDouble, Pure: "static double Double.parseDouble(String)";
    ParseBoolean, Pure: "static boolean Boolean.parseBoolean(String)";
    ToBinaryString, Pure: "static String Integer.toBinaryString(int)";
    ToHexString, Pure: "static String Integer.toHexString(int)";
    ToOctalString, Pure: "static String Integer.toOctalString(int)";
    LongToBinaryString, Pure: "static String Long.toBinaryString(long)";
    LongToHexString, Pure: "static String Long.toHexString(long)";
    ToRadixString, Pure: "static String Integer.toString(int, int)",
        "static String Long.toString(long, int)";
    BitCount, Pure: "static int Integer.bitCount(int)";
    SignumInteger, Pure: "static int Integer.signum(int)", "static int Long.signum(long)";
    BoxIsNaN, Pure: "boolean Double.isNaN()", "boolean Float.isNaN()";
    BoxIsInfinite, Pure: "boolean Double.isInfinite()", "boolean Float.isInfinite()";
    IsNaN, Pure: "static boolean Double.isNaN(double)", "static boolean Float.isNaN(float)";
    IsInfinite, Pure: "static boolean Double.isInfinite(double)",
        "static boolean Float.isInfinite(float)";
    AbsInt, Pure: "static int Math.abs(int)";
    AbsLong, Pure: "static long Math.abs(long)";
    AbsReal, Pure: "static float Math.abs(float)", "static double Math.abs(double)";
    MinInteger, Pure: "static int Math.min(int, int)", "static long Math.min(long, long)",
        "static int Integer.min(int, int)";
    MinReal, Pure: "static float Math.min(float, float)", "static double Math.min(double, double)";
    MaxInteger, Pure: "static int Math.max(int, int)", "static long Math.max(long, long)",
        "static int Integer.max(int, int)";
    MaxReal, Pure: "static float Math.max(float, float)", "static double Math.max(double, double)";
    FloorDivInt, Pure: "static int Math.floorDiv(int, int)";
    FloorDivLong, Pure: "static long Math.floorDiv(long, long)";
    FloorMod, Pure: "static int Math.floorMod(int, int)", "static long Math.floorMod(long, long)";
    RoundFloat, Pure: "static int Math.round(float)";
    RoundDouble, Pure: "static long Math.round(double)";
    Signum, Pure: "static float Math.signum(float)", "static double Math.signum(double)";
    Floor, Pure: "static double Math.floor(double)";
    Ceil, Pure: "static double Math.ceil(double)";
    Rint, Pure: "static double Math.rint(double)";
    Sqrt, Pure: "static double Math.sqrt(double)";
    Cbrt, Pure: "static double Math.cbrt(double)";
    Exp, Pure: "static double Math.exp(double)";
    Log, Pure: "static double Math.log(double)";
    Log10, Pure: "static double Math.log10(double)";
    Sin, Pure: "static double Math.sin(double)";
    Cos, Pure: "static double Math.cos(double)";
    Tan, Pure: "static double Math.tan(double)";
    Asin, Pure: "static double Math.asin(double)";
    Acos, Pure: "static double Math.acos(double)";
    Atan, Pure: "static double Math.atan(double)";
    Sinh, Pure: "static double Math.sinh(double)";
    Cosh, Pure: "static double Math.cosh(double)";
    Tanh, Pure: "static double Math.tanh(double)";
    ToRadians, Pure: "static double Math.toRadians(double)";
    ToDegrees, Pure: "static double Math.toDegrees(double)";
    Pow, Pure: "static double Math.pow(double, double)";
    Atan2, Pure: "static double Math.atan2(double, double)";
    Hypot, Pure: "static double Math.hypot(double, double)";

    // Chance
    MathRandom, Query: "static double Math.random()";
    NewRandom, Pure: "new Random()";
    NewSeededRandom, Pure: "new Random(long)";
    SetSeed, Effect: "void Random.setSeed(long)";
    NextInt, Query: "int Random.nextInt()";
    NextIntBelow, Query: "int Random.nextInt(int)";
    NextLong, Query: "long Random.nextLong()";
    NextBoolean, Query: "boolean Random.nextBoolean()";
    NextFloat, Query: "float Random.nextFloat()";
    NextDouble, Query: "double Random.nextDouble()";
    NextGaussian, Query: "double Random.nextGaussian()";
    Shuffle, Effect: "static void Collections.shuffle(List)";
    ShuffleWith, Effect: "static void Collections.shuffle(List, Random)";

    // Characters of text
    IsDigit, Pure: "static boolean java.lang.Character.isDigit(char)";
    IsLetter, Pure: "static boolean java.lang.Character.isLetter(char)";
    IsLetterOrDigit, Pure: "static boolean java.lang.Character.isLetterOrDigit(char)";
    IsWhitespace, Pure: "static boolean java.lang.Character.isWhitespace(char)";
    IsUpperCase, Pure: "static boolean java.lang.Character.isUpperCase(char)";
    IsLowerCase, Pure: "static boolean java.lang.Character.isLowerCase(char)";
    CharToUpperCase, Pure: "static char java.lang.Character.toUpperCase(char)";
    CharToLowerCase, Pure: "static char java.lang.Character.toLowerCase(char)";
    NumericValue, Pure: "static int java.lang.Character.getNumericValue(char)";
    Digit, Pure: "static int java.lang.Character.digit(char, int)";

    // Strings
    NewEmptyString, Pure: "new String()";
    NewString, Pure: "new String(String)", "new String(StringBuilder)";
    StringOfChars, Pure: "new String(char[])", "static String String.valueOf(char[])",
        "static String String.copyValueOf(char[])";
    StringOfSomeChars, Pure: "new String(char[], int, int)",
        "static String String.valueOf(char[], int, int)";
    Length, Pure: "int String.length()", "int StringBuilder.length()";
    TextIsEmpty, Pure: "boolean String.isEmpty()", "boolean StringBuilder.isEmpty()";
    CharAt, Pure: "char String.charAt(int)", "char StringBuilder.charAt(int)";
    SubstringFrom, Pure: "String String.substring(int)", "String StringBuilder.substring(int)";
    Substring, Pure: "String String.substring(int, int)",
        "String StringBuilder.substring(int, int)";
    IndexOfText, Pure: "int String.indexOf(String)", "int StringBuilder.indexOf(String)";
    IndexOfTextFrom, Pure: "int String.indexOf(String, int)",
        "int StringBuilder.indexOf(String, int)";
    IndexOfChar, Pure: "int String.indexOf(int)";
    IndexOfCharFrom, Pure: "int String.indexOf(int, int)";
    LastIndexOfText, Pure: "int String.lastIndexOf(String)",
        "int StringBuilder.lastIndexOf(String)";
    LastIndexOfTextFrom, Pure: "int String.lastIndexOf(String, int)";
    LastIndexOfChar, Pure: "int String.lastIndexOf(int)";
    LastIndexOfCharFrom, Pure: "int String.lastIndexOf(int, int)";
    ContainsText, Pure: "boolean String.contains(String)", "boolean String.contains(StringBuilder)";
    StartsWith, Pure: "boolean String.startsWith(String)";
    StartsWithAt, Pure: "boolean String.startsWith(String, int)";
    EndsWith, Pure: "boolean String.endsWith(String)";
    EqualsIgnoreCase, Pure: "boolean String.equalsIgnoreCase(String)";
    CompareToIgnoreCase, Pure: "int String.compareToIgnoreCase(String)";
    Trim, Pure: "String String.trim()";
    ToUpperCase, Pure: "String String.toUpperCase()";
    ToLowerCase, Pure: "String String.toLowerCase()";
    Intern, Pure: "String String.intern()";
    ConcatText, Pure: "String String.concat(String)";
    Repeat, Pure: "String String.repeat(int)";
    ReplaceText, Pure: "String String.replace(String, String)";
    ReplaceChar, Pure: "String String.replace(char, char)";
    ReplaceAll, Pure: "String String.replaceAll(String, String)";
    ReplaceFirst, Pure: "String String.replaceFirst(String, String)";
    Matches, Pure: "boolean String.matches(String)";
    Split, Pure: "String[] String.split(String)";
    SplitAtMost, Pure: "String[] String.split(String, int)";
    ToCharArray, Pure: "char[] String.toCharArray()";
    Join, Pure: "static String String.join(String, Collection)",
        "static String String.join(String, Object...)";
    Format, Pure: "static String String.format(String, Object...)";
    NewBuilder, Pure: "new StringBuilder()", "new StringBuilder(int)";
    NewBuilderWith, Pure: "new StringBuilder(String)", "new StringBuilder(StringBuilder)";
    Append, Effect: "StringBuilder StringBuilder.append(Object)";
    Insert, Effect: "StringBuilder StringBuilder.insert(int, Object)";
    DeleteCharAt, Effect: "StringBuilder StringBuilder.deleteCharAt(int)";
    DeleteText, Effect: "StringBuilder StringBuilder.delete(int, int)";
    Splice, Effect: "StringBuilder StringBuilder.replace(int, int, String)";
    SetCharAt, Effect: "void StringBuilder.setCharAt(int, char)";
    ReverseText, Effect: "StringBuilder StringBuilder.reverse()";
    SetLength, Effect: "void StringBuilder.setLength(int)";

    // Collections
    NewList, Pure: "new List()", "new List(int)", "static List Collections.emptyList()";
    NewListFrom, Pure: "new List(Collection)";
    NewSet, Pure: "new Set()", "new Set(int)";
    NewSetFrom, Pure: "new Set(Collection)";
    NewMap, Pure: "new Map()", "new Map(int)";
    NewMapFrom, Pure: "new Map(Map)";
    Duplicate, Pure: "Object Collection.clone()", "Object Map.clone()";
    Size, Pure: "int Collection.size()", "int Map.size()";
    IsEmpty, Pure: "boolean Collection.isEmpty()", "boolean List.empty()", "boolean Map.isEmpty()";
    Clear, Effect: "void Collection.clear()", "void Map.clear()", "void List.removeAllElements()";
    Contains, Pure: "boolean Collection.contains(Object)", "boolean Map.containsKey(Object)";
    ContainsAll, Pure: "boolean Collection.containsAll(Collection)";
    Add, Effect: "boolean Collection.add(E)", "void List.addLast(E)", "void List.addElement(E)",
        "boolean List.offer(E)";
    Push, Effect: "E List.push(E)";
    AddAll, Effect: "boolean Collection.addAll(Collection<E>)",
        "static boolean Collections.addAll(Collection, Object...)";
    AddAllAt, Effect: "boolean List.addAll(int, Collection<E>)";
    Remove, Effect: "boolean Collection.remove(Object)", "boolean List.removeElement(Object)";
    RemoveAll, Effect: "boolean Collection.removeAll(Collection)";
    RetainAll, Effect: "boolean Collection.retainAll(Collection)";
    ToArray, Pure: "Object[] Collection.toArray()";
    Iterate, Pure: "Iterator<E> Collection.iterator()", "Iterator<E> List.listIterator()",
        "Iterator<E> List.elements()";
    HasNext, Pure: "boolean Iterator.hasNext()", "boolean Iterator.hasMoreElements()";
    Next, Effect: "E Iterator.next()", "E Iterator.nextElement()";
    RemoveCurrent, Effect: "void Iterator.remove()";
    SetCurrent, Effect: "void Iterator.set(E)";
    NextIndex, Pure: "int Iterator.nextIndex()";
    Get, Pure: "E List.get(int)", "E List.elementAt(int)";
    GetFirst, Pure: "E List.getFirst()", "E List.firstElement()", "E List.element()";
    GetLast, Pure: "E List.getLast()", "E List.lastElement()";
    Set, Effect: "E List.set(int, E)";
    SetElementAt, Effect: "void List.setElementAt(E, int)";
    AddAt, Effect: "void List.add(int, E)";
    InsertElementAt, Effect: "void List.insertElementAt(E, int)";
    AddFirst, Effect: "void List.addFirst(E)";
    RemoveAt, Effect: "E List.remove(int)", "void List.removeElementAt(int)";
    RemoveFirst, Effect: "E List.removeFirst()", "E List.remove()";
    RemoveLast, Effect: "E List.removeLast()";
    Poll, Effect: "E List.poll()", "E List.pollFirst()";
    PollLast, Effect: "E List.pollLast()";
    Pop, Effect: "E List.pop()";
    Peek, Pure: "E List.peek()";
    PeekFirst, Pure: "E List.peekFirst()";
    PeekLast, Pure: "E List.peekLast()";
    NewStack, Pure: "new Stack()";
    IndexOf, Pure: "int List.indexOf(Object)";
    LastIndexOf, Pure: "int List.lastIndexOf(Object)";
    SubList, Pure: "List<E> List.subList(int, int)";
    Put, Effect: "V Map.put(K, V)";
    PutIfAbsent, Effect: "V Map.putIfAbsent(K, V)";
    PutIfPresent, Effect: "V Map.replace(K, V)";
    PutAll, Effect: "void Map.putAll(Map<K, V>)";
    Lookup, Pure: "V Map.get(Object)";
    LookupOr, Pure: "V Map.getOrDefault(Object, V)";
    RemoveKey, Effect: "V Map.remove(Object)";
    ContainsValue, Pure: "boolean Map.containsValue(Object)", "boolean Map.contains(Object)";
    Keys, Pure: "Set<K> Map.keySet()";
    Values, Pure: "Collection<V> Map.values()";
    IterateKeys, Pure: "Iterator<K> Map.keys()";
    IterateValues, Pure: "Iterator<V> Map.elements()";
    Entries, Pure: "Set<Entry<K, V>> Map.entrySet()";
    IterateEntries, Pure: "Iterator<Entry<K, V>> Map.entryIterator()";
    EntryKey, Pure: "K Entry.getKey()";
    EntryValue, Pure: "V Entry.getValue()";
    Sort, Effect: "static void Collections.sort(List)";
    Reverse, Effect: "static void Collections.reverse(List)";
    Swap, Effect: "static void Collections.swap(List, int, int)";
    Frequency, Pure: "static int Collections.frequency(Collection, Object)";
    Least, Pure: "static T Collections.min(Collection<T>)";
    Greatest, Pure: "static T Collections.max(Collection<T>)";
    AsList, Pure: "static List<T> Arrays.asList(T...)", "static List<T> List.of(T...)",
        "static List<T> Collections.singletonList(T...)";
    ArrayToString, Pure: "static String Arrays.toString(T[])";
    DeepToString, Pure: "static String Arrays.deepToString(Object[])";
    ArraysEqual, Pure: "static boolean Arrays.equals(T[], T[])";
    SortArray, Effect: "static void Arrays.sort(T[])";
    SearchArray, Pure: "static int Arrays.binarySearch(T[], T)";
    Fill, Effect: "static void Arrays.fill(T[], T)";
    FillRange, Effect: "static void Arrays.fill(T[], int, int, T)";
    CopyOf, Pure: "static T[] Arrays.copyOf(T[], int)";
    CopyOfRange, Pure: "static T[] Arrays.copyOfRange(T[], int, int)";
    CopyArray, Effect: "static void System.arraycopy(Object, int, Object, int, int)";

    // Characters and memories. A receiver may be a memory, a character or a memory's name.
    CharacterByName, Pure: "static Character Character.getBehavingEntity(String)";
    CharacterName, Pure: "String Character.getName()",
        "String Character.getBehavingEntityShortName()";
    EntityName, Pure: "String Character.getEntityName()";
    MemoryOf, Pure: "WorkingMemory Character.getWorkingMemory()";
    WorldMemory, Pure: "static WorkingMemory WorkingMemory.world()";
    NewMemory, Pure: "new WorkingMemory()";
    NewNamedMemory, Effect: "new WorkingMemory(String)";
    RegisteredMemory, Pure: "static WorkingMemory WorkingMemory.lookupRegisteredMemory(String)";
    AddFact, Effect: "void WorkingMemory.addWME(WME)", "void Character.addWME(WME)",
        "void WorkingMemory.add(WME)", "void Character.add(WME)",
        "static void WorkingMemory.addWME(String, WME)";
    AddFacts, Effect: "void WorkingMemory.addWMEs(Collection)",
        "void Character.addWMEs(Collection)", "void Character.addWMEs(Object...)",
        "static void WorkingMemory.addWMEs(String, Collection)";
    DeleteFact, Effect: "void WorkingMemory.deleteWME(WME)", "void Character.deleteWME(WME)",
        "void WorkingMemory.remove(WME)", "void Character.remove(WME)",
        "static void WorkingMemory.deleteWME(String, WME)";
    DeleteFacts, Effect: "void WorkingMemory.deleteAllWMEClass(String)",
        "void Character.deleteAllWMEClass(String)",
        "static void WorkingMemory.deleteAllWMEClass(String, String)";
    ClearMemory, Effect: "void WorkingMemory.clear()";
    LookupFacts, Pure: "List WorkingMemory.lookupWME(String)", "List Character.lookupWME(String)",
        "static List WorkingMemory.lookupWME(String, String)";
    ContainsFact, Pure: "boolean WorkingMemory.containsThisWME(WME)",
        "boolean Character.containsThisWME(WME)";
    FindFirst, Pure: "WME WorkingMemory.findFirst(String)", "WME Character.findFirst(String)";
    FindLast, Pure: "WME WorkingMemory.findLast(String)", "WME Character.findLast(String)";
    FindNext, Pure: "WME WorkingMemory.findNext(String, long)",
        "WME Character.findNext(String, long)";
    FindPrev, Pure: "WME WorkingMemory.findPrev(String, long)",
        "WME Character.findPrev(String, long)";
    FindAll, Pure: "List WorkingMemory.findAll(String, long, long)",
        "List Character.findAll(String, long, long)";
    CountBefore, Pure: "int WorkingMemory.countWMEBefore(String, long)",
        "int Character.countWMEBefore(String, long)";
    CountAfter, Pure: "int WorkingMemory.countWMEAfter(String, long)",
        "int Character.countWMEAfter(String, long)";
    CountBetween, Pure: "int WorkingMemory.countWMEBetween(String, long, long)",
        "int Character.countWMEBetween(String, long, long)";
    CloneFact, Effect: "WME WME.clone()";

    // The behavior tree
    CurrentStep, Pure: "StepWME Character.getCurrentStepWME()",
        "StepWME Character.getReflectionWME()";
    CurrentBehavior, Pure: "BehaviorWME Character.getCurrentBehaviorWME()";
    RootBehavior, Pure: "CollectionBehaviorWME Character.getRootCollectionBehavior()";
    IsValid, Pure: "boolean StepWME.isValid()", "boolean BehaviorWME.isValid()";
    IsParent, Pure: "boolean StepWME.isParent(WME)", "boolean BehaviorWME.isParent(WME)";
    GetProperty, Pure: "Object StepWME.getProperty(String)",
        "Object BehaviorWME.getProperty(String)";
    SetProperty, Effect: "void StepWME.setProperty(String, Object)",
        "void BehaviorWME.setProperty(String, Object)";
    DeleteProperty, Effect: "void StepWME.deleteProperty(String)",
        "void BehaviorWME.deleteProperty(String)";
    SucceedStep, Effect: "void StepWME.succeed()";
    FailStep, Effect: "void StepWME.fail()";
    ResetStep, Effect: "void ExecutableStepWME.resetStep()";
    Suspend, Effect: "void ExecutableStepWME.suspend()";
    Unsuspend, Effect: "void ExecutableStepWME.unsuspend()";
    SetPriority, Effect: "void StepWME.setPriority(int)";
    SetPersistent, Effect: "void StepWME.setPersistent(boolean)";
    SetPersistentWhenFails, Effect: "void StepWME.setPersistentWhenFails(boolean)";
    SetPersistentWhenSucceeds, Effect: "void StepWME.setPersistentWhenSucceeds(boolean)";
    SetIgnoreFailure, Effect: "void StepWME.setIgnoreFailure(boolean)";
    SetEffectOnly, Effect: "void StepWME.setEffectOnly(boolean)";
    SetScore, Effect: "void StepWME.setScore(int)";
    AddScore, Effect: "void StepWME.addScore(int)";
    Spawn, Effect: "void StepWME.spawn()", "void GoalStepDescWME.spawn()";
    SpawnAt, Effect: "void StepWME.spawn(MultiStepBehaviorWME)",
        "void GoalStepDescWME.spawn(MultiStepBehaviorWME)";

    // Only the compiler can call these. The first takes a `TimeUnit` as a number, and the second the
    // iterator of a `for` loop, which no other code can see move.
    Milliseconds, Pure: "static long ENABL.#milliseconds(double, int)";
    NextInLoop, Pure: "static Object ENABL.#nextInLoop(Object)";

    // The same, in goals and actions. The number is a `BehaviorId`.
    Intend, Effect: "static Object ENABL.#intend()";
    Conclude, Effect: "static void ENABL.#conclude()";
    FitsPlan, Pure: "static boolean ENABL.#fitsPlan(int, Object[])";
    IsUnsuppressed, Pure: "static boolean ENABL.#isUnsuppressed()";
    CanPursue, Pure: "static boolean ENABL.#canPursue(int, Object[])";

    // Only `std.mind` can call these.
    Appraise, Effect: "static void Faculty.#appraise(WME, boolean)";
    Threshold, Pure: "static double Faculty.#threshold(Enum, double)";
    Decay, Pure: "static double Faculty.#decay(Enum, double)";
    ExplainPotential, Pure: "static void Faculty.#explain(String, double, double, double)";
    ReportEmotion, Effect: "static void Faculty.#report(WME, double, double, double, boolean)";
    React, Effect: "static void Faculty.#react(double)";
    Review, Effect: "static void Faculty.#review(int)";
    Decide, Effect: "static void Faculty.#choose(double, double)";
    Enact, Effect: "static void Faculty.#enact(WME)";
    IsAsExpected, Pure: "static boolean Faculty.#isAsExpected(WME)";
    Learn, Effect: "static void Faculty.#learn(WME)";
    Release, Effect: "static void Faculty.#release(WME)";
    Retire, Effect: "static void Faculty.#retire(WME)";

    // Only `std.direction` can call these.
    Listens, Pure: "static boolean Director.#listens(Character)";
    Ways, Effect: "static List Director.#ways(WME)";
    Occupation, Effect: "static WME Director.#occupation()";
    IsOccupied, Pure: "static boolean Director.#isOccupied(WME)";
    Options, Effect: "static List Director.#options(WME, int)";
    GoalDistance, Pure: "static int Director.#distance(String, String)";
    Likeness, Pure: "static double Director.#likeness(String, String)";
    Contradiction, Pure: "static String Director.#contradiction(String)";
    Undoing, Pure: "static String Director.#undoing(String)";
    Hinders, Pure: "static boolean Director.#hinders(String, String)";
    Longest, Pure: "static double Director.#longest(WME)";
    HoldOwnGoals, Effect: "static void Director.#hold(int)";
    AwaitStep, Effect: "static void Director.#awaitStep()";
    Undertake, Effect: "static void Director.#undertake(WME, int, boolean)";
    FreeWay, Effect: "static void Director.#freeWay(WME)";
    TellDirector, Effect: "static void Director.#tell(WME)";
    // Only a spoken line calls this, with a question for `Forms::answer`.
    ChooseForm, Pure: "static int ENABL.#chooseForm(String, Object)";
}

/// The library's constants: qualified name, type and stored word.
pub const LIBRARY_CONSTANTS: &[(&str, Type, u64)] = &[
    ("Math.PI", Type::Double, std::f64::consts::PI.to_bits()),
    ("Math.E", Type::Double, std::f64::consts::E.to_bits()),
    ("Boolean.TRUE", Type::Boolean, 1),
    ("Boolean.FALSE", Type::Boolean, 0),
    ("Character.MIN_VALUE", Type::Char, 0),
    ("Character.MAX_VALUE", Type::Char, u16::MAX as u64),
    ("Byte.MIN_VALUE", Type::Byte, i8::MIN as u64),
    ("Byte.MAX_VALUE", Type::Byte, i8::MAX as u64),
    ("Short.MIN_VALUE", Type::Short, i16::MIN as u64),
    ("Short.MAX_VALUE", Type::Short, i16::MAX as u64),
    ("Integer.MIN_VALUE", Type::Int, i32::MIN as u64),
    ("Integer.MAX_VALUE", Type::Int, i32::MAX as u64),
    ("Long.MIN_VALUE", Type::Long, i64::MIN as u64),
    ("Long.MAX_VALUE", Type::Long, i64::MAX as u64),
    ("Float.MIN_VALUE", Type::Float, (f32::from_bits(1) as f64).to_bits()),
    ("Float.MAX_VALUE", Type::Float, (f32::MAX as f64).to_bits()),
    ("Double.MIN_VALUE", Type::Double, 1),
    ("Double.MAX_VALUE", Type::Double, f64::MAX.to_bits()),
    ("Float.POSITIVE_INFINITY", Type::Float, f64::INFINITY.to_bits()),
    ("Float.NEGATIVE_INFINITY", Type::Float, f64::NEG_INFINITY.to_bits()),
    ("Float.NaN", Type::Float, f64::NAN.to_bits()),
    ("Double.POSITIVE_INFINITY", Type::Double, f64::INFINITY.to_bits()),
    ("Double.NEGATIVE_INFINITY", Type::Double, f64::NEG_INFINITY.to_bits()),
    ("Double.NaN", Type::Double, f64::NAN.to_bits()),
];
