//! Tree nodes as reflection WMEs. A program that cannot get hold of one pays for none of this.

use enabl_program::{BehaviorKind, Builtin, FieldRef, Modifiers, Native, NodeField, field_bit};

use crate::{
    Outcome,
    fault::Run,
    machine::{Machine, Wake},
    store::{ALL_FIELDS, Flags, Node, NodeId, Read, Ref, Target},
};

impl Machine<'_> {
    /// Lists a new node in its character's memory, if a pattern could match it there.
    #[inline]
    pub(super) fn reveal(&mut self, node: NodeId) {
        if self.analysis.lists_nodes {
            self.list_node(node);
        }
    }

    fn list_node(&mut self, node: NodeId) {
        if self.analysis.listed[self.view().node_class(node).id()]
            && !self.state.nodes[node].is(Flags::VOLITION)
        {
            self.subscribe_rounds();
            self.list(self.state.characters[self.state.nodes[node].owner].memory, node.into());
        }
    }

    /// Tells its readers that a node has left the tree.
    #[inline]
    pub(super) fn conceal(&mut self, id: NodeId) {
        let Node { is_exposed, extra, owner, parent, .. } = self.state.nodes[id];
        if is_exposed && extra.is_some() {
            self.subscribe_rounds();
            self.unlist(self.state.characters[owner].memory, id.into());
            self.node_changed(id);
        }
        if let Some(parent) = parent {
            self.node_changed(parent);
        }
    }

    /// Wakes those who have read a node.
    #[inline]
    pub(crate) fn node_changed(&mut self, node: NodeId) {
        if self.analysis.reflects && self.state.nodes[node].is_exposed {
            self.wake_node_readers(node);
        }
    }

    #[inline(never)]
    fn wake_node_readers(&mut self, node: NodeId) {
        self.subscribe_rounds();
        let Some(extra) = self.state.extra(node) else { return };
        if let Some(readers) = extra.readers {
            self.gather(readers, ALL_FIELDS, Some(node));
        }
        let fixed = [NodeField::Signature, NodeField::Name].map(|it| field_bit(FieldRef::Node(it)));
        self.wake_patterns(node.into(), Wake { fields: !(fixed[0] | fixed[1]), node: Some(node) });
    }

    /// The word by which code gets hold of a node. That leads it to all above the node too.
    fn expose(&mut self, node: Option<NodeId>) -> u64 {
        let mut next = node;
        while let Some(node) = next.map(|it| &mut self.state.nodes[it]) {
            next = node.parent.filter(|_| !node.is_exposed);
            node.is_exposed = true;
        }
        Ref::from(node).0
    }

    /// The node that a reference means, on which the running code now depends.
    pub(crate) fn observe_node(&mut self, reference: Ref) -> Run<NodeId> {
        let node = reference
            .node()
            .ok_or_else(|| self.unusable(reference, "use this step or behavior"))?;
        self.note(Read::Node(node));
        Ok(node)
    }

    pub(crate) fn node_field(&mut self, id: NodeId, field: NodeField) -> Run<u64> {
        let node = self.state.nodes[id];
        let behavior = node.is(Flags::BEHAVIOR).then(|| &self.program.behaviors[node.behavior()]);
        let step = (!node.is(Flags::BEHAVIOR)).then(|| &self.program.steps[node.step()]);
        let has = |modifier| u64::from(node.modifiers.contains(modifier));
        Ok(match field {
            NodeField::Signature | NodeField::Name => Ref::from(self.view().signature(id)).0,
            NodeField::Valid => node.is(Flags::IN_TREE).into(),
            NodeField::Priority => node.priority as u64,
            NodeField::IsAtomic => node.is(Flags::ATOMIC).into(),
            NodeField::IsSuspended => node.is(Flags::SUSPENDED).into(),
            NodeField::IsExecuting => node.is_executing().into(),
            NodeField::IsExpanded => node.child.is_some().into(),
            NodeField::StepParent | NodeField::BehaviorParent => self.expose(node.parent),
            NodeField::GoalChild | NodeField::SequenceChild => self.expose(node.child),
            NodeField::Persistent => has(Modifiers::PERSISTENT),
            NodeField::PersistentWhenFails => has(Modifiers::WHEN_FAILS),
            NodeField::PersistentWhenSucceeds => has(Modifiers::WHEN_SUCCEEDS),
            NodeField::IgnoreFailure => has(Modifiers::IGNORE_FAILURE),
            NodeField::EffectOnly => has(Modifiers::EFFECT_ONLY),
            NodeField::HasSuccessTest => step.is_some_and(|it| it.success_test.is_some()).into(),
            NodeField::HasContextCondition => {
                behavior.is_some_and(|it| it.context_condition.is_some()).into()
            }
            NodeField::Specificity => behavior.map_or(0, |it| it.specificity as u64),
            NodeField::StepId | NodeField::BehaviorId => node.definition.into(),
            NodeField::Score => self.state.extra(id).map_or(0, |extra| extra.score as u64),
            NodeField::CompletionStatus | NodeField::NumberOfCompletedSteps => node.progress.into(),
            NodeField::NumberNeededForSuccess => node.needed.into(),
            NodeField::NumberOfSteps => behavior.map_or(0, |it| it.steps.len() as u64),
            // These numbers are ABL's.
            NodeField::StepType => match self.view().node_class(id) {
                Builtin::PrimitiveStep => 0,
                Builtin::MentalStep => 2,
                Builtin::WaitStep => 3,
                Builtin::FailStep => 4,
                Builtin::SucceedStep => 5,
                Builtin::ConditionalStep => 8,
                _ => 1,
            },
            NodeField::BehaviorType => match behavior.map(|it| it.kind) {
                Some(BehaviorKind::Parallel) => 1,
                Some(BehaviorKind::Collection) => 2,
                Some(BehaviorKind::Sequential) | None => 0,
            },
            NodeField::Children => {
                let (mut children, mut next) = (Vec::new(), node.child);
                while let Some(child) = next {
                    children.push(self.expose(next));
                    next = self.state.nodes[child].next;
                }
                self.array_of(Builtin::StepArray.id(), children.into())?.0
            }
            NodeField::Conflicts => {
                let names = step.map_or(&[][..], |_| &self.analysis.rivals[node.step()]);
                let names = names.iter().map(|name| self.intern(name).0).collect();
                self.array_of(Builtin::StringArray.id(), names)?.0
            }
        })
    }

    /// A node's property, or null.
    pub(crate) fn property(&self, node: NodeId, name: &str) -> Ref {
        let properties = self.state.extra(node).map_or(&[][..], |extra| &extra.properties);
        properties.iter().find(|it| *it.0 == *name).map_or(Ref::NULL, |it| it.1)
    }

    /// Sets a property, or deletes it if the value is null.
    pub(super) fn set_property(&mut self, node: NodeId, name: &str, value: Ref) {
        let properties = &mut self.state.extra_mut(node).properties;
        properties.retain(|property| *property.0 != *name);
        if !value.is_null() {
            properties.push((name.into(), value));
        }
        self.node_changed(node);
    }

    /// The methods of steps and behaviors.
    pub(crate) fn tree_native(&mut self, native: Native, arguments: [u64; 3]) -> Run<u64> {
        let [receiver, first, second] = arguments.map(Ref);
        match native {
            Native::CurrentStep | Native::CurrentBehavior => {
                let wants_behavior = native == Native::CurrentBehavior;
                let is_wanted =
                    |&it: &NodeId| self.state.nodes[it].is(Flags::BEHAVIOR) == wants_behavior;
                let found = self.context.node.and_then(|it| self.state.lineage(it).find(is_wanted));
                return Ok(self.expose(found));
            }
            Native::RootBehavior => {
                let Target::Character(who) = receiver.target() else {
                    return Err(self.unusable(receiver, "ask for this character's root"));
                };
                return Ok(self.expose(self.state.characters[who].root));
            }
            Native::Spawn | Native::SpawnAt => {
                let parent = self.spawn_target((native == Native::SpawnAt).then_some(first))?;
                return self.spawn_fact(receiver, parent).map(|()| 0);
            }
            _ => {}
        }
        let id = self.observe_node(receiver)?;
        let node = self.state.nodes[id];
        match native {
            Native::IsValid => return Ok(node.is(Flags::IN_TREE).into()),
            Native::IsParent => {
                self.bulk(node.depth.into())?;
                return Ok(self
                    .state
                    .lineage(id)
                    .skip(1)
                    .any(|it| Some(it) == first.node())
                    .into());
            }
            Native::GetProperty => {
                let name = self.string(first)?;
                return Ok(self.property(id, &name).0);
            }
            Native::SetProperty | Native::DeleteProperty => {
                let name = self.string(first)?;
                let value = if native == Native::SetProperty { second } else { Ref::NULL };
                if !self.view().have_same_key(self.property(id, &name), value) {
                    self.acted();
                    self.set_property(id, &name, value);
                }
            }
            Native::SetScore | Native::AddScore => {
                let score = &mut self.state.extra_mut(id).score;
                *score = (first.0 as i32).wrapping_add(if native == Native::AddScore {
                    *score
                } else {
                    0
                });
                // An option of a `choose` is made afresh each time, so scoring it changes nothing.
                if node.is(Flags::IN_TREE) {
                    self.acted();
                }
                self.node_changed(id);
            }
            _ if node.is(Flags::IN_TREE) && !node.is(Flags::BEHAVIOR) => {
                self.steer(id, node, native, first.0)
            }
            _ => {}
        }
        Ok(0)
    }

    /// The methods that change a step in the tree.
    fn steer(&mut self, id: NodeId, node: Node, native: Native, argument: u64) {
        let with = |modifier| {
            let mut modifiers = node.modifiers;
            modifiers.set(modifier, argument != 0);
            modifiers
        };
        let modifiers = match native {
            Native::SetPersistent => with(Modifiers::PERSISTENT),
            Native::SetPersistentWhenFails => with(Modifiers::WHEN_FAILS),
            Native::SetPersistentWhenSucceeds => with(Modifiers::WHEN_SUCCEEDS),
            Native::SetIgnoreFailure => with(Modifiers::IGNORE_FAILURE),
            Native::SetEffectOnly => with(Modifiers::EFFECT_ONLY),
            _ => node.modifiers,
        };
        let priority = (argument as i64).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let suspensions = self.state.extra(id).map_or(0, |extra| extra.suspensions);
        let changes = match native {
            Native::SucceedStep | Native::FailStep | Native::ResetStep | Native::Suspend => true,
            Native::Unsuspend => suspensions > 0,
            Native::SetPriority => priority != node.priority,
            _ => modifiers != node.modifiers,
        };
        if !changes {
            return;
        }
        self.acted();
        self.mark_acted(id);
        let ends = matches!(native, Native::SucceedStep | Native::FailStep | Native::ResetStep);
        if ends && self.is_observed() {
            self.trace_steering(id);
        }
        match native {
            Native::SucceedStep => self.end_step(id, Outcome::Succeeded),
            Native::FailStep => self.end_step(id, Outcome::Failed),
            Native::ResetStep => self.reset(id),
            Native::Suspend | Native::Unsuspend => {
                let change = if native == Native::Suspend { 1 } else { -1 };
                self.state.extra_mut(id).suspensions = suspensions.saturating_add_signed(change);
                self.scratch.unsettled.push(id);
                self.settle_suspensions();
            }
            Native::SetPriority => {
                if self.state.nodes[id].is(Flags::READY) {
                    self.state.make_unready(id);
                }
                self.state.nodes[id].priority = priority;
                self.refresh(id);
            }
            _ => self.state.nodes[id].modifiers = modifiers,
        }
        self.node_changed(id);
    }
}
