//! The collector: frees what the traversal does not reach. It runs only between cycles, when no
//! register holds a reference.

use enabl_program::Program;

use super::traverse::{Reached, Traversal, holdings};
use crate::{
    MAX_MEMORY,
    store::{Body, CharacterId, Garbage, Handle, Hoard, List, ObjectId, State, View},
};

/// How many objects are freed at once. The rest wait, so that no tick has all the work.
const MOST_FREED: usize = 8192;

/// How much may be allocated before more of them are freed.
const RESPITE: usize = MOST_FREED / 16;

/// Up to this much, a small world may hold several times as much garbage as it has in use.
const SMALL_ALLOWANCE: usize = 8192;

/// A few idle topics stay in a memory, as they are soon wanted again, and their page may be shared.
const KEPT_TOPICS: usize = 16;

/// A list with room for more items is not reused.
const LONGEST_SPARE: usize = 32;

/// What the collector keeps only to save allocating it again. A fork starts without it.
#[derive(Debug, Default)]
pub(crate) struct Collector {
    reached: Reached,
    /// The memories to free, and those to prune.
    memories: Vec<(ObjectId, bool)>,
    /// Empty, but with their room.
    #[expect(clippy::vec_box, reason = "the box is among what is reused")]
    pub(crate) spare_lists: Vec<Box<List>>,
}

impl Collector {
    pub(crate) fn collect(&mut self, program: &Program, state: &mut State) {
        let mut garbage = std::mem::take(&mut state.garbage);
        if garbage.objects.is_empty() {
            self.find_garbage(program, state, &mut garbage);
            garbage.hoards = hoards(View { program, state }, garbage.live);
        }
        let kept = garbage.objects.len().saturating_sub(MOST_FREED);
        garbage.objects.drain(kept..).for_each(|object| self.free_object(program, state, object));
        let allowance = if kept > 0 { RESPITE } else { allowance(state, garbage.live) };
        state.garbage = Garbage { allowance: allowance as isize, ..garbage };
    }

    /// Lists the objects that cannot be reached, and frees everything else that cannot.
    fn find_garbage(&mut self, program: &Program, state: &mut State, garbage: &mut Garbage) {
        Traversal::mark(View { program, state }, &mut self.reached);
        let Reached { nodes, frames, objects, in_trees } = &self.reached;
        garbage.live =
            in_trees + nodes.visited() + frames.visited() + state.characters.next_id().index();
        for (id, object) in state.objects.iter() {
            match (&object.body, objects.contains(id.address())) {
                (Body::Free, _) => {}
                (Body::Memory(memory), true) if memory.topics.len() > KEPT_TOPICS => {
                    self.memories.push((id, true))
                }
                (Body::Memory(_), false) => self.memories.push((id, false)),
                (body, true) => garbage.live += body.weight(),
                (_, false) => garbage.objects.push(id),
            }
        }
        // A memory cannot wait to be freed, as the WMEs and nodes that it lists know of it.
        while let Some((id, is_reached)) = self.memories.pop() {
            if is_reached {
                garbage.live += state.objects[id].body.weight() + prune_topics(state, id);
            } else {
                self.free_object(program, state, id);
            }
        }
        let Reached { nodes, frames, .. } = &self.reached;
        for node in garbage.nodes.extract_if(.., |node| !nodes.contains(node.address())) {
            state.free_node(node);
        }
        for (frame, length) in garbage.frames.extract_if(.., |it| !frames.contains(it.0.address()))
        {
            state.slots.free(frame, length, &mut state.topics);
        }
        state.timers.retain(|&(_, topic)| {
            let is_used = topic.is_some_and(|it| !state.topics.is_unused(it));
            state.topics.close(topic.filter(|_| !is_used));
            is_used
        });
    }

    fn free_object(&mut self, program: &Program, state: &mut State, id: ObjectId) {
        let object = &mut state.objects[id];
        let (class, readers) = (object.class, object.readers.take());
        match std::mem::replace(&mut object.body, Body::Free) {
            Body::Record(record) => {
                state.slots.free(
                    record.fields,
                    program.classes[class].fields.len(),
                    &mut state.topics,
                );
            }
            Body::Memory(memory) => {
                for fact in memory.facts() {
                    if let Some(homes) = state.homes_mut(fact) {
                        homes.retain(|home| home.memory != id);
                    }
                }
                memory.topics.close_all(&mut state.topics);
            }
            Body::List(mut list)
                if list.items.capacity() <= LONGEST_SPARE
                    && self.spare_lists.len() < MOST_FREED =>
            {
                list.items.clear();
                self.spare_lists.push(list);
            }
            _ => {}
        }
        state.topics.close(readers);
        state.objects.free(id);
    }
}

/// Waiting until as much again has been allocated keeps the cost per allocation constant. Waiting
/// much longer makes forks slow, as they copy garbage with the page that it is in.
fn allowance(state: &State, live: usize) -> usize {
    let swept = state.objects.size() / 8;
    (4 * live).clamp(Garbage::LEAST_ALLOWANCE, SMALL_ALLOWANCE).max(live).max(swept)
}

/// Nobody is weighed unless the whole world has as much.
fn hoards(view: View<'_>, live: usize) -> Vec<Hoard> {
    const MOST: usize = MAX_MEMORY / Body::UNIT_BYTES;
    let weighed = if live > MOST { holdings(view) } else { Vec::new() };
    let hoard =
        |(who, weight)| Hoard { who, stops_all: who == CharacterId::WORLD || weight > 2 * MOST };
    weighed.into_iter().filter(|it| it.1 > MOST).map(hoard).collect()
}

/// Closes the topics of a memory that nobody subscribes to any more, and counts the others.
fn prune_topics(state: &mut State, id: ObjectId) -> usize {
    let topics = &mut state.objects[id].memory_mut().topics;
    topics.retain(|topic| {
        let is_unused = state.topics.is_unused(topic);
        state.topics.close(is_unused.then_some(topic));
        !is_unused
    });
    topics.len()
}
