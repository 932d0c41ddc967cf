//! The collector: frees what the traversal does not reach. It runs only between cycles, when no
//! register holds a reference.

use enabl_program::Program;

use super::traverse::Traversal;
use crate::store::{Body, Garbage, ObjectId, State, View};

pub(crate) fn collect(program: &Program, state: &mut State) {
    let Traversal { nodes, frames, objects, .. } = Traversal::mark(View { program, state });
    let (nodes, objects) = (nodes.0, objects.0);

    let unreached = state
        .objects
        .iter()
        .filter(|(id, it)| !matches!(it.body, Body::Free) && !objects.contains(id));
    for object in unreached.map(|(id, _)| id).collect::<Vec<_>>() {
        free_object(program, state, object);
    }
    let mut garbage = std::mem::take(&mut state.garbage);
    for node in garbage.nodes.extract_if(.., |node| !nodes.contains(node)) {
        state.free_node(node);
    }
    for (frame, length) in garbage.frames.extract_if(.., |(frame, _)| !frames.contains_key(frame)) {
        state.slots.free(frame, length, &mut state.topics);
    }

    let mut live = nodes.len() + frames.len() + state.characters.next_id().index();
    for &object in &objects {
        live += state.objects[object].body.weight() + prune_topics(state, object);
    }
    for (_, topic) in state
        .timers
        .extract_if(.., |_, it| it.is_none_or(|it| state.topics.is_unused(it)))
        .collect::<Vec<_>>()
    {
        state.topics.close(topic);
    }
    // Waiting until as much again has been allocated keeps the cost per allocation constant.
    garbage.allowance = live.max(Garbage::LEAST_ALLOWANCE) as isize;
    state.garbage = garbage;
}

fn free_object(program: &Program, state: &mut State, id: ObjectId) {
    let object = &mut state.objects[id];
    let (class, readers) = (object.class, object.readers.take());
    match std::mem::replace(&mut object.body, Body::Free) {
        Body::Record(record) => {
            state.slots.free(record.fields, program.classes[class].fields.len(), &mut state.topics);
        }
        Body::Memory(memory) => {
            for fact in memory.facts() {
                if let Some(homes) = state.homes_mut(fact) {
                    homes.retain(|home| home.memory != id);
                }
            }
            #[expect(
                clippy::disallowed_methods,
                reason = "the order only decides which handles are reused"
            )]
            memory.topics.values().for_each(|&topic| state.topics.close(topic));
        }
        _ => {}
    }
    state.topics.close(readers);
    state.objects.free(id);
}

/// Closes the topics of a memory that nobody subscribes to any more, and counts the others.
#[expect(clippy::disallowed_methods, reason = "the order only decides which handles are reused")]
fn prune_topics(state: &mut State, id: ObjectId) -> usize {
    /// A few idle topics are kept, as they are soon wanted again, and their page may be shared.
    const KEPT: usize = 16;
    match &state.objects[id].body {
        Body::Memory(memory) if memory.topics.len() > KEPT => {}
        _ => return 0,
    }
    let topics = &mut state.objects[id].memory_mut().topics;
    topics.retain(|_, topic| {
        state.topics.close(topic.take_if(|topic| state.topics.is_unused(*topic)));
        topic.is_some()
    });
    topics.len()
}
