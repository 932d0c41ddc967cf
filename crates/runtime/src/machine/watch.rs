//! Subscribing to what code has read, and waking those whose reads have changed.

use super::{Machine, schedule::Work};
use crate::store::{
    ALL_FIELDS, Flags, IndexKey, Interest, LinkId, Node, NodeId, ObjectId, Read, SlotId, Stale,
    State, Watch, Watcher,
};

impl Machine<'_> {
    /// Records that the running code depends on something.
    #[inline(always)]
    pub(crate) fn note(&mut self, read: Read) {
        if self.noting {
            self.push_read(read);
        }
    }

    #[inline(never)]
    fn push_read(&mut self, read: Read) {
        if self.is_observed() {
            self.probe_read(read.plain());
            if !self.has_readers() {
                return;
            }
        }
        // A join comes back to the same few reads for each of its candidates.
        let mut recent = self.scratch.reads[self.watching.unwrap_or(0)..].iter().rev().take(4);
        if !recent.any(|it| *it == read) {
            self.scratch.reads.push(read);
        }
    }

    fn has_readers(&self) -> bool {
        self.watching.is_some() || self.round.is_some()
    }

    /// Notes reads for the probe, even where nothing would subscribe to them.
    pub(crate) fn noting_all<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        self.noting = true;
        let result = run(self);
        self.noting = self.has_readers();
        result
    }

    /// Records that the running code may give another result in the next tick, for no visible reason.
    pub(crate) fn note_next_tick(&mut self) {
        self.note(Read::Tick(self.state.tick + 1));
    }

    /// Runs a waiting condition, and subscribes the watcher to what it read if `run` says that it
    /// goes on waiting. The reads of one that is not `repeatable` are kept, for saving.
    #[inline]
    pub(crate) fn watch<T>(
        &mut self,
        watcher: Watcher,
        repeatable: bool,
        run: impl FnOnce(&mut Self) -> (T, bool),
    ) -> T {
        let start = self.scratch.reads.len();
        (self.watching, self.noting) = (Some(start), true);
        let Node { owner, frame, .. } = self.state.nodes[watcher.node];
        self.watched = (owner, frame);
        (self.has_written, self.has_deadline) = (false, false);
        let (result, waits) = run(self);
        if self.has_written {
            self.note_next_tick();
        }
        (self.watching, self.noting) = (None, self.round.is_some());
        if waits && self.state.nodes[watcher.node].is(Flags::IN_TREE) {
            for at in start..self.scratch.reads.len() {
                let read = self.scratch.reads[at];
                if repeatable {
                    self.state.subscribe(watcher, read);
                } else {
                    self.state.subscribe_and_keep(watcher, read);
                }
            }
        }
        if self.round.is_none() {
            self.scratch.reads.clear();
        }
        result
    }

    #[inline(always)]
    pub(crate) fn wake(&mut self, topic: Option<LinkId>) {
        if let Some(topic) = topic.filter(|&topic| !self.state.topics.is_unused(topic)) {
            self.gather(topic, ALL_FIELDS, None);
            self.wake_gathered();
        }
    }

    /// Lists a topic's watchers for [`wake_gathered`](Self::wake_gathered). If a tree node has
    /// changed, the rounds around it are spared: a step that polls the tree would otherwise keep
    /// itself awake.
    pub(crate) fn gather(&mut self, topic: LinkId, fields: u32, changed: Option<NodeId>) {
        let state = &*self.state;
        let spared = |watcher: &Watcher| {
            watcher.watch == Watch::Round
                && changed.is_some_and(|it| state.rounds_around(it).any(|it| it == watcher.node))
        };
        let watchers = state.topics.watchers(topic, fields);
        self.scratch.woken.extend(watchers.filter(|watcher| !spared(watcher)));
    }

    #[inline]
    pub(super) fn wake_gathered(&mut self) {
        if !self.scratch.woken.is_empty() {
            self.wake_in_order();
        }
    }

    fn wake_in_order(&mut self) {
        let mut woken = std::mem::take(&mut self.scratch.woken);
        if woken.len() > 1 {
            // The order in which they were gathered is an accident that loading does not restore.
            woken.sort_unstable_by_key(|watcher| {
                let node = &self.state.nodes[watcher.node];
                (node.owner, node.serial, watcher.watch)
            });
            woken.dedup();
        }
        self.pay_for_crowd(woken.len(), 1);
        for watcher in woken.drain(..) {
            match watcher.watch {
                Watch::Round => self.rouse(watcher.node),
                // Two conditions with side effects could wake each other for ever.
                _ if self.watching.is_some() && !self.view().is_repeatable(watcher) => {
                    self.state.subscribe_and_keep(watcher, Read::Tick(self.state.tick + 1));
                }
                _ => self.state.mark_stale(watcher),
            }
        }
        self.scratch.woken = woken;
    }

    pub(super) fn wake_timers(&mut self) {
        while self.state.timers.first().is_some_and(|it| it.0 <= self.state.tick)
            && let Some((_, topic)) = self.state.timers.pop_first()
        {
            // It is no longer the collector's to close.
            self.state.garbage.allowance += 1;
            self.wake(topic);
            self.state.topics.close(topic);
        }
    }
}

impl State {
    #[inline]
    pub(crate) fn subscribe(&mut self, watcher: Watcher, read: Read) {
        let shard = self.nodes[watcher.node].owner.shard();
        let interest = match read {
            Read::Facts { fields, .. } => Interest { fields, sieve: None },
            Read::Sifted { fields, sieve, .. } => Interest { fields, sieve: Some(sieve) },
            _ => Interest::ALL,
        };
        let topic = match read {
            Read::Facts { memory, key, .. } | Read::Sifted { memory, key, .. } => {
                self.key_topic(memory, key)
            }
            Read::Local(frame, index) => self.slot_topic(frame.at(index)),
            Read::Variable(who, index) => self.slot_topic(self.characters[who].variables.at(index)),
            Read::Field(object, index) => {
                let Some(record) = self.objects[object].record() else { return };
                self.slot_topic(record.fields.at(index))
            }
            Read::Contents(object) => {
                let shard = self.objects.shard_of(object);
                self.topics.open(&mut self.objects[object].readers, shard)
            }
            Read::Node(node) => {
                let mut holder = self.extra_mut(node).readers;
                let topic = self.topics.open(&mut holder, shard);
                self.extra_mut(node).readers = holder;
                topic
            }
            Read::Names => self.topics.open(&mut self.names_topic, shard),
            Read::Tick(tick) => {
                let holder = self.timers.entry((tick, shard), || {
                    self.garbage.allowance -= 1;
                    None
                });
                self.topics.open(holder, shard)
            }
        };
        let chain = &mut self.nodes[watcher.node].links[watcher.watch.position()];
        *chain = Some(self.topics.subscribe(topic, watcher, interest, *chain, shard));
    }

    #[inline]
    fn key_topic(&mut self, memory: ObjectId, key: IndexKey) -> LinkId {
        let shard = self.objects.shard_of(memory);
        let holder = self.objects[memory].memory_mut().topics.holder(key);
        // Only the collector closes these.
        self.garbage.allowance -= isize::from(holder.is_none());
        self.topics.open(holder, shard)
    }

    #[inline]
    fn slot_topic(&mut self, slot: SlotId) -> LinkId {
        let shard = self.slots.shard_of(slot);
        self.topics.open(&mut self.slots[slot].readers, shard)
    }

    pub(crate) fn subscribe_and_keep(&mut self, watcher: Watcher, read: Read) {
        let read = read.plain();
        if self.extra_mut(watcher.node).reads[watcher.watch.position()].insert(read) {
            self.subscribe(watcher, read);
        }
    }

    #[inline(always)]
    pub(crate) fn unsubscribe(&mut self, watcher: Watcher) {
        let (node, position) = (&mut self.nodes[watcher.node], watcher.watch.position());
        if let Some(chain) = node.links[position].take() {
            self.topics.unsubscribe(Some(chain));
            if let Some(extra) = node.extra {
                self.extras[extra].reads[position].clear();
            }
        }
    }

    pub(crate) fn unsubscribe_all(&mut self, node: NodeId) {
        for watch in self.nodes[node].watches() {
            self.unsubscribe(Watcher { node, watch });
        }
    }

    /// Has a condition tested before its character's next step, or once it is watched again.
    #[inline]
    pub(crate) fn mark_stale(&mut self, watcher: Watcher) {
        self.unsubscribe(watcher);
        let node = &mut self.nodes[watcher.node];
        node.flags |= watcher.watch.stale_flag();
        if watcher.watch == Watch::Test && node.is_deaf() {
            return;
        }
        let character = &mut self.characters[node.owner];
        character.stale_is_sorted = character.stale.is_empty();
        character.stale.push(Stale {
            watch: watcher.watch,
            is_occasion: node.is(Flags::VOLITION),
            serial: node.serial,
            node: watcher.node,
        });
        self.awake.insert(node.owner);
    }

    /// The first tick at which a timer wakes a condition or a sleeping step. One that would only
    /// mark a round under way does not count: by itself it makes nothing happen.
    pub(crate) fn next_timer(&self, work: Work) -> Option<u64> {
        let counts = |it: Watcher| {
            (it.watch != Watch::Round || self.nodes[it.node].is(Flags::ASLEEP))
                && work.includes(self, it.node, it.watch)
        };
        let is_set = |topic: LinkId| self.topics.watchers(topic, ALL_FIELDS).any(counts);
        self.timers.iter().find(|(_, topic)| topic.is_some_and(is_set)).map(|&((tick, _), _)| tick)
    }
}
