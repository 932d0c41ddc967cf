//! Each version of the take format still replays.

use enabl_lab::{Options, Replay};

use crate::{
    hosted::FARM,
    support::{finish, story, take},
};

#[test]
fn a_recording_of_version_1_replays_with_its_state_hash() {
    let take = take(FARM, include_str!("../fixtures/recording-1.take"));
    assert_eq!(story(&take).len(), 2);
    let mut replay = Replay::start(&take, &Options::default()).unwrap();
    finish(&mut replay);
    assert_eq!(replay.drift(), None);
}
