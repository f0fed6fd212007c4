//! Computer players. They see only a [`View`].

mod random;

use sandtable_core::{Stream, Style, Tactics};

use self::random::Random;
use crate::decision::Decision;
use crate::game::BoltAction;
use crate::setup::Setup;
use crate::view::View;

impl Tactics for BoltAction {
    type Memo = ();

    fn random(setup: &Setup, view: &View, (): &mut (), stream: &mut Stream) -> Decision {
        let Some((side, question)) = view.question() else { return Decision::Pass };
        Random { field: view.field(setup), side, stream }.decide(question)
    }

    fn choose(
        setup: &Setup,
        view: &View,
        _: Style,
        memo: &mut (),
        stream: &mut Stream,
    ) -> Decision {
        Self::random(setup, view, memo, stream)
    }
}

/// What `quick` would decide, the same every time it is asked.
pub(crate) fn suggest(setup: &Setup, view: &View) -> Decision {
    BoltAction::choose(
        setup,
        view,
        Style::Quick,
        &mut (),
        &mut Stream::new(0, 0, sandtable_core::Lane::Setup),
    )
}
