//! Carries facts, collections and memories into the new program.

use enabl_program::{Builtin, ClassId, ClassKind, Namespace};

use super::{
    Fate, Migrator,
    layout::{NULL, Source, dropped, sources},
};
use crate::{
    CharacterId,
    image::{
        Change, ValueChange,
        records::{BodyRecord, Datum, Number},
    },
};

impl Migrator<'_> {
    pub(super) fn objects(&mut self) {
        let count = self.records.objects.len() as Number;
        let classes: Vec<_> = (0..count).map(|object| self.object_class(object)).collect();
        self.drop_pins(&classes);
        let mut layouts = vec![None; self.schema.classes.len()];
        let mut lost_facts = vec![0; self.schema.classes.len()];
        // The old bodies stay until all are done, as they say which objects survive.
        let mut bodies = Vec::new();
        for (object, &class) in (0..).zip(&classes) {
            let record = &self.records.objects[object as usize];
            let entry = record.class as usize;
            bodies.push(match (&record.body, class) {
                (BodyRecord::Record { fields, identity }, Some(class)) => {
                    let (old, identity) = (fields.clone(), *identity);
                    let layout = layouts[entry].get_or_insert_with(|| self.layout(entry, class));
                    Some(BodyRecord::Record {
                        fields: self.fields(object, class, layout, &old),
                        identity,
                    })
                }
                (body, Some(class)) => self.container(body, class),
                (body, None) => {
                    lost_facts[entry] += usize::from(matches!(body, BodyRecord::Record { .. }));
                    Some(BodyRecord::Bare)
                }
            });
        }
        for (record, body) in self.records.objects.iter_mut().zip(bodies) {
            if let Some(body) = body {
                record.body = body;
            }
        }
        for (entry, count) in self.schema.classes.iter().zip(lost_facts).filter(|it| it.1 > 0) {
            self.report(Change::FactsDropped { class: entry.name.clone(), count });
        }
    }

    /// Makes the host's handles to the facts that are gone stale.
    fn drop_pins(&mut self, classes: &[Option<ClassId>]) {
        let is_gone = |fact: &mut Number| classes.get(*fact as usize) == Some(&None);
        for (generation, fact) in self.records.world.ledger.iter_mut().flat_map(|it| &mut it.pins) {
            if fact.take_if(is_gone).is_some() {
                *generation = generation.wrapping_add(1);
            }
        }
    }

    fn layout(&mut self, entry: usize, class: ClassId) -> Vec<Option<Source>> {
        let (old, new) = (&self.schema.classes[entry].fields, &self.program.classes[class].fields);
        let layout =
            sources(self.program, Some(Namespace::Members(class)), old.iter().enumerate(), new);
        for name in dropped(old, &layout) {
            self.report_field(class, name, ValueChange::Dropped);
        }
        layout
    }

    fn fields(
        &mut self,
        object: Number,
        class: ClassId,
        layout: &[Option<Source>],
        old: &[Datum],
    ) -> Vec<Datum> {
        let (mut values, mut blank) = (Vec::new(), Vec::new());
        for ((index, field), source) in (0..).zip(&self.program.classes[class].fields).zip(layout) {
            let kept = source.and_then(|it| self.carry(it, old, field.ty));
            if kept.is_none() {
                let change = if source.is_some() { ValueChange::Reset } else { ValueChange::Added };
                self.report_field(class, &field.name, change);
                blank.push(index);
            }
            values.push(kept.unwrap_or(NULL));
        }
        self.repairs.fields.extend((!blank.is_empty()).then_some((object, blank)));
        values
    }

    fn report_field(&mut self, class: ClassId, field: &str, change: ValueChange) {
        let class = self.program.classes[class].written_name();
        self.report(Change::Field(format!("{class}.{field}"), change));
    }

    /// The new body of an object that holds references.
    fn container(&self, body: &BodyRecord, class: ClassId) -> Option<BodyRecord> {
        let or_null = |&it: &Datum| self.reference(it).unwrap_or(NULL);
        Some(match *body {
            BodyRecord::Array(ref items) => {
                let ty = match self.program.classes[class].kind {
                    ClassKind::Array(element) => element,
                    _ => Builtin::Object.into(),
                };
                BodyRecord::Array(items.iter().map(|&it| self.carry_as(it, ty)).collect())
            }
            BodyRecord::List { ref items, is_stack } => {
                BodyRecord::List { items: items.iter().map(or_null).collect(), is_stack }
            }
            BodyRecord::Map(ref entries) => {
                let entry = |(key, value): &_| Some((self.reference(*key)?, or_null(value)));
                BodyRecord::Map(entries.iter().filter_map(entry).collect())
            }
            BodyRecord::Entry(key, value) => BodyRecord::Entry(or_null(&key), or_null(&value)),
            BodyRecord::Cursor { collection, next, size, can_remove } => {
                BodyRecord::Cursor { collection: or_null(&collection), next, size, can_remove }
            }
            BodyRecord::Memory { owner, ref facts } => {
                let facts = facts.iter().filter(|&&it| !self.has_left_tree(it, owner));
                BodyRecord::Memory {
                    owner,
                    facts: facts.filter_map(|&it| self.reference(it)).collect(),
                }
            }
            _ => return None,
        })
    }

    /// Whether it is a node that a character's memory listed for as long as it was in the tree.
    fn has_left_tree(&self, fact: Datum, owner: Option<CharacterId>) -> bool {
        matches!(fact, Datum::Node(node) if self.fate(node) == Fate::Leaves
            && owner == Some(self.records.nodes[node as usize].owner))
    }
}
