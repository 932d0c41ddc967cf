//! Puts into words how two versions of a program differ in one tick.

use enabl::World;
use enabl_lab::Counterparts;

use crate::{Kind, fault::Fault, signs::Sign};

/// The first difference between what the program and the other version have shown.
pub(crate) fn first(
    world: &World,
    [ours, theirs]: [&[Sign]; 2],
    counterparts: &Counterparts,
) -> Option<Fault> {
    let agreed = ours.iter().zip(theirs).take_while(|(a, b)| a.line == b.line).count();
    let (ours, theirs) = (&ours[agreed..], &theirs[agreed..]);
    let lacks = |signs: &[Sign], sign: &Sign| signs.iter().all(|it| it.line != sign.line);
    let added = ours.first().filter(|it| lacks(theirs, it));
    let lost = theirs.first().filter(|it| lacks(ours, it));
    let (sign, span, message) = match (added, lost) {
        (Some(new), Some(old)) if new.who == old.who => {
            let words = format!("`{}`, where the other version has `{}`", new.words(), old.words());
            (new, new.span, words)
        }
        (Some(new), _) => (new, new.span, format!("only this version has `{}`", new.words())),
        (None, Some(old)) => {
            let words = format!("only the other version has `{}`", old.words());
            (old, counterparts.of(old.span), words)
        }
        (None, None) => {
            let (new, old) = (ours.first()?, theirs.first()?);
            let (early, late) = (new.words(), old.words());
            (
                new,
                new.span,
                format!("`{early}` comes before `{late}`, and after it in the other version"),
            )
        }
    };
    let fault = Fault::new(world, Kind::Changed, span, message);
    Some(Fault { who: sign.who.clone(), is_alerted: false, ..fault })
}
