//! Who waits for what. A topic heads a ring of links, and each watcher chains its own links, so
//! subscribing and unsubscribing take constant time.

use std::num::NonZeroU16;

use enabl_program::{Id, PatternId};

use super::{CharacterId, IndexKey, LinkId, Loan, NodeId, ObjectId, Shard, Slab, Slots, Watch};

/// Something that code has read, and whose change may change its result.
///
/// Reads are stated in the language's terms, never in those of an index or a cache, because those
/// of a sleeping step are saved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Read {
    /// A variable of a behavior.
    Local(Slots, u16),
    /// A variable of a character or of the world.
    Variable(CharacterId, u16),
    /// A field of a WME.
    Field(ObjectId, u16),
    /// What a collection, array, builder or memory holds, or which memories list a WME.
    Contents(ObjectId),
    /// Anything about a tree node.
    Node(NodeId),
    /// Which WMEs in a memory have a key, and some of their fields.
    Facts { memory: ObjectId, key: IndexKey, fields: u32 },
    /// The same, but only those that pass a pattern's sieve. Only a waiting condition that can be
    /// run again subscribes so; to all others it is a [plain](Self::plain) read.
    Sifted { memory: ObjectId, key: IndexKey, fields: u32, sieve: SieveId },
    /// Which characters and memories go by which names.
    Names,
    /// That this tick has not come yet.
    Tick(u64),
}

impl Read {
    #[inline]
    pub(crate) fn plain(self) -> Self {
        match self {
            Self::Sifted { memory, key, fields, .. } => Self::Facts { memory, key, fields },
            _ => self,
        }
    }
}

/// A pattern's id, in the room that a link has to spare. The patterns beyond do without.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct SieveId(NonZeroU16);

impl SieveId {
    #[inline]
    pub(crate) fn of(pattern: PatternId) -> Option<Self> {
        NonZeroU16::new(u16::try_from(pattern.index() + 1).ok()?).map(Self)
    }

    #[inline]
    pub(crate) fn pattern(self) -> PatternId {
        PatternId::new(usize::from(self.0.get()) - 1)
    }
}

/// Which changes to a topic a subscription is for.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Interest {
    pub(crate) fields: u32,
    pub(crate) sieve: Option<SieveId>,
}

impl Interest {
    pub(crate) const ALL: Self = Self { fields: ALL_FIELDS, sieve: None };
}

/// The set of all fields, for a change or a subscription that is not about particular ones.
pub(crate) const ALL_FIELDS: u32 = u32::MAX;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Watcher {
    pub(crate) node: NodeId,
    pub(crate) watch: Watch,
}

#[derive(Debug, Clone, Copy)]
struct Link {
    /// Its neighbours in the ring. A topic that nobody has subscribed to yet has none.
    ring: Option<(LinkId, LinkId)>,
    /// Absent in the topic itself.
    node: Option<NodeId>,
    watch: Watch,
    sieve: Option<SieveId>,
    /// The watcher's next link.
    chain: Option<LinkId>,
    fields: u32,
}

#[derive(Debug, Default, Clone)]
pub(crate) struct Topics {
    links: Slab<LinkId, Link>,
}

impl Topics {
    /// The topic in `holder`, which is made if there is none.
    #[inline]
    pub(crate) fn open(&mut self, holder: &mut Option<LinkId>, shard: Shard) -> LinkId {
        *holder.get_or_insert_with(|| {
            let (ring, node, sieve, chain) = (None, None, None, None);
            self.links
                .insert(shard, Link { ring, node, watch: Watch::Test, sieve, chain, fields: 0 })
        })
    }

    /// Frees a topic whose subject is gone. Links that remain in its ring are never woken.
    #[inline]
    pub(crate) fn close(&mut self, topic: Option<LinkId>) {
        if topic.is_some() {
            // It is a chain of one.
            self.unsubscribe(topic);
        }
    }

    /// Adds a link to the topic's ring and to the front of the watcher's chain, and returns it.
    #[inline]
    pub(crate) fn subscribe(
        &mut self,
        topic: LinkId,
        Watcher { node, watch }: Watcher,
        Interest { fields, sieve }: Interest,
        chain: Option<LinkId>,
        shard: Shard,
    ) -> LinkId {
        let last = self.neighbours(topic).0;
        let link =
            Link { ring: Some((last, topic)), node: Some(node), watch, sieve, chain, fields };
        let link = self.links.insert(shard, link);
        // The topic is its own last link if it has no other.
        self.links[topic].ring.get_or_insert((topic, topic)).0 = link;
        self.links[last].ring.get_or_insert((last, last)).1 = link;
        link
    }

    /// Removes all the links of a watcher's chain.
    #[inline(never)]
    pub(crate) fn unsubscribe(&mut self, mut chain: Option<LinkId>) {
        while let Some(link) = chain {
            chain = self.links[link].chain;
            self.remove(link);
        }
    }

    /// Those who subscribe to any of the fields, in no meaningful order.
    #[inline]
    pub(crate) fn watchers(&self, topic: LinkId, fields: u32) -> impl Iterator<Item = Watcher> {
        self.sifting_watchers(topic, fields).map(|it| it.0)
    }

    #[inline]
    pub(crate) fn sifting_watchers(
        &self,
        topic: LinkId,
        fields: u32,
    ) -> impl Iterator<Item = (Watcher, Option<SieveId>)> {
        let next = move |link: LinkId| Some(self.neighbours(link).1).filter(|&next| next != topic);
        std::iter::successors(next(topic), move |&link| next(link)).filter_map(move |link| {
            let link = &self.links[link];
            let node = link.node.filter(|_| fields == ALL_FIELDS || link.fields & fields != 0)?;
            Some((Watcher { node, watch: link.watch }, link.sieve))
        })
    }

    #[inline]
    pub(crate) fn is_unused(&self, topic: LinkId) -> bool {
        self.neighbours(topic).1 == topic
    }

    pub(crate) fn lend(&mut self, loan: &Loan) -> Self {
        Self { links: self.links.lend(loan) }
    }

    pub(crate) fn take_back(&mut self, lent: Self, loan: &Loan) {
        self.links.take_back(lent.links, loan);
    }

    pub(crate) fn share(&mut self) {
        self.links.share();
    }

    #[inline]
    fn neighbours(&self, link: LinkId) -> (LinkId, LinkId) {
        self.links[link].ring.unwrap_or((link, link))
    }

    #[inline]
    fn join(&mut self, before: LinkId, after: LinkId) {
        self.links[before].ring.get_or_insert((before, before)).1 = after;
        self.links[after].ring.get_or_insert((after, after)).0 = before;
    }

    #[inline(always)]
    fn remove(&mut self, link: LinkId) {
        let (before, after) = self.neighbours(link);
        self.join(before, after);
        self.links.free(link);
    }
}
