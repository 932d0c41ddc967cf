//! Turns what a take writes into values.

use enabl::{
    CharacterId, FieldId, Value,
    program::{Builtin, ClassId, ClassKind, Field, Namespace, Type},
};
use enabl_syntax::take::{Argument, Call, Name, Term, TermKind};

use super::Binder;
use crate::mistake::{Checked, Mistake};

impl Binder<'_> {
    /// The type, where it is known, tells what a bare name means.
    pub(crate) fn value(&self, term: &Term, ty: Option<Type>) -> Checked<Value> {
        let kind = ty.and_then(|ty| match ty {
            Type::Ref(class) => Some((class, &self.program.classes[class].kind)),
            _ => None,
        });
        let mistake = |message| Mistake::new("bad-value", term.range, message);
        let value = match &term.kind {
            TermKind::Any => {
                return Err(mistake("`_` stands for any value, so it cannot give one"));
            }
            TermKind::Null => Value::Null,
            &TermKind::Bool(truth) => Value::Bool(truth),
            &TermKind::Int(integer) => Value::Int(
                integer.try_into().map_err(|_| mistake("this is too large for a `long`"))?,
            ),
            &TermKind::Float(real) => Value::Float(real),
            &TermKind::Double(real) => Value::Double(real),
            TermKind::Text(text) => text.as_str().into(),
            TermKind::Name(name) => self.named(name, kind)?,
            TermKind::Handle(class, handle) => {
                Value::Host(self.class(class, &ClassKind::Host, "host class")?, *handle)
            }
            TermKind::Call(call) if call.name.text == "Character" => {
                self.odd_character(call)?.into()
            }
            TermKind::Call(call) => {
                let class = self.fact_type(&call.name)?;
                Value::Fact(class, self.all_fields(class, call.arguments())?.into())
            }
            TermKind::List(items) => {
                let element = match kind {
                    Some((_, &ClassKind::Array(element))) => Some(element),
                    _ => None,
                };
                Value::List(items.iter().map(|it| self.value(it, element)).collect::<Checked<_>>()?)
            }
        };
        self.typed.borrow_mut().extend(ty.map(|ty| (term.range, value.clone(), ty)));
        Ok(value)
    }

    /// The world reads a name as the tweak's type.
    pub(crate) fn tweak_value(&self, term: &Term) -> Checked<Value> {
        match &term.kind {
            TermKind::Name(name) if !name.text.contains('.') => Ok(name.text.as_str().into()),
            _ => self.value(term, None),
        }
    }

    fn named(&self, name: &Name, wanted: Option<(ClassId, &ClassKind)>) -> Checked<Value> {
        if let Some((class, constant)) = name.text.rsplit_once('.')
            && let Some(class) = self.find_class(class)
        {
            return self.constant(class, &Name { text: constant.to_owned(), ..*name });
        }
        match wanted {
            Some((class, ClassKind::Enum(_))) => self.constant(class, name),
            Some((class, _)) if class == Builtin::String.id() => {
                Err(Mistake::new("bad-value", name.range, "a string is needed here")
                    .label(format!("write it in quotes: `\"{}\"`", name.text)))
            }
            _ => self.character(name).map(Value::from).or_else(|unknown| {
                let enums = self
                    .program
                    .classes
                    .iter()
                    .filter(|(_, it)| matches!(it.kind, ClassKind::Enum(_)));
                let found: Vec<_> =
                    enums.filter_map(|(class, _)| self.constant(class, name).ok()).collect();
                <[Value; 1]>::try_from(found).map(|[only]| only).map_err(|_| unknown)
            }),
        }
    }

    pub(super) fn constant(&self, class: ClassId, name: &Name) -> Checked<Value> {
        let definition = &self.program.classes[class];
        let constants = match &definition.kind {
            ClassKind::Enum(constants) => constants.as_slice(),
            _ => &[],
        };
        let current = self.program.current_name(Namespace::Members(class), &name.text);
        match constants.iter().position(|it| it == current) {
            Some(ordinal) => Ok(Value::Enum(class, ordinal as u16)),
            None => Err(Mistake::unknown(
                &format!("constant of {}", definition.written_name()),
                name,
                constants,
            )),
        }
    }

    /// `Character("odd name")`, or `Character(3)` by its place in the cast.
    pub(super) fn odd_character(&self, call: &Call) -> Checked<CharacterId> {
        match call.arguments() {
            [Argument { value: Term { kind: TermKind::Text(text), range }, .. }] => {
                self.character(&Name { text: text.clone(), is_quoted: true, range: *range })
            }
            &[
                Argument {
                    value: Term { kind: TermKind::Int(index @ 0..=0xffff_ffff), .. }, ..
                },
            ] => Ok(CharacterId::at(index as u32)),
            _ => Err(Mistake::new("bad-value", call.range, "`Character` takes a name in quotes")),
        }
    }

    /// A field by its name, or else by its position among the arguments.
    pub(super) fn field(
        &self,
        class: ClassId,
        position: usize,
        argument: &Argument,
    ) -> Checked<usize> {
        let definition = &self.program.classes[class];
        let (fields, type_name) = (&definition.fields, definition.written_name());
        let Some(name) = &argument.name else {
            let message = format!("`{type_name}` has no field left for this value");
            let excess = || Mistake::new("bad-value", argument.value.range, message);
            return (position < fields.len()).then_some(position).ok_or_else(excess);
        };
        let owners = self.program.ancestry(class).map(Namespace::Members);
        let mut names = owners.map(|it| self.program.current_name(it, &name.text));
        let found = names.find_map(|name| fields.iter().position(|it| it.name == name));
        // A pattern may spell an imported field as its getter does: `ID` for `id`.
        let found =
            found.or_else(|| fields.iter().position(|it| it.name.eq_ignore_ascii_case(&name.text)));
        let known = fields.iter().map(|it| &it.name);
        found.ok_or_else(|| Mistake::unknown(&format!("field of {type_name}"), name, known))
    }

    /// The fields that are given, but for those that are `_`.
    pub(crate) fn fields(
        &self,
        class: ClassId,
        arguments: &[Argument],
    ) -> Checked<Vec<(FieldId, Value)>> {
        let given = self.given(class, arguments)?.into_iter();
        Ok(given.map(|(index, value)| (FieldId::new(class, index as u16), value)).collect())
    }

    /// Every field, with zero, false or null where none is given.
    pub(crate) fn all_fields(&self, class: ClassId, arguments: &[Argument]) -> Checked<Vec<Value>> {
        let zero = |field: &Field| match field.ty {
            Type::Boolean => false.into(),
            Type::Char => "\0".into(),
            Type::Ref(_) => Value::Null,
            _ => 0.into(),
        };
        let mut values: Vec<_> = self.program.classes[class].fields.iter().map(zero).collect();
        self.given(class, arguments)?.into_iter().for_each(|(index, value)| values[index] = value);
        Ok(values)
    }

    fn given(&self, class: ClassId, arguments: &[Argument]) -> Checked<Vec<(usize, Value)>> {
        let mut given = Vec::new();
        for (position, argument) in arguments.iter().enumerate() {
            let index = self.field(class, position, argument)?;
            let field = &self.program.classes[class].fields[index];
            if given.iter().any(|&(other, _)| other == index) {
                let message = format!("`{}` is given twice", field.name);
                return Err(Mistake::new("bad-value", argument.value.range, message));
            } else if argument.value.kind != TermKind::Any {
                given.push((index, self.value(&argument.value, Some(field.ty))?));
            }
        }
        Ok(given)
    }

    /// The arguments of a call to one of these overloads. Among several that take as many, the
    /// world picks.
    pub(crate) fn arguments(&self, call: &Call, overloads: &[Vec<Type>]) -> Checked<Vec<Value>> {
        let mut values = Vec::with_capacity(call.arguments().len());
        for (argument, ty) in call.arguments().iter().zip(self.parameter_types(call, overloads)?) {
            values.push(self.value(&argument.value, ty)?);
        }
        Ok(values)
    }

    pub(super) fn parameter_types<'t>(
        &self,
        call: &Call,
        overloads: &'t [Vec<Type>],
    ) -> Checked<impl Iterator<Item = Option<Type>> + 't> {
        let (name, count) = (&call.name.text, call.arguments().len());
        if let Some(named) = call.arguments().iter().find_map(|it| it.name.as_ref()) {
            return Err(Mistake::new(
                "bad-value",
                named.range,
                "only a fact's fields are given by name",
            ));
        }
        let fitting = move || overloads.iter().filter(move |it| it.len() == count);
        let Some(first) = fitting().next() else {
            let signatures: Vec<_> =
                overloads.iter().map(|it| self.program.signature(name, it)).collect();
            let plural = if count == 1 { "" } else { "s" };
            let message = format!("`{name}` does not take {count} argument{plural}");
            return Err(Mistake::new("bad-value", call.range, message)
                .help(format!("it is declared as `{}`", signatures.join("` and `"))));
        };
        let agreed =
            move |(at, &ty): (usize, &Type)| fitting().all(|it| it[at] == ty).then_some(ty);
        Ok(first.iter().enumerate().map(agreed))
    }
}
