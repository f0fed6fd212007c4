//! Writes the browser app's TypeScript types from the Rust ones: `npm run types` in `web/`.
//!
//! Each folder under `web/generated` is one module, such as `@generated/shell`.

use std::error::Error;
use std::fs;
use std::path::Path;

use sandtable_app::{api, companions, editor, lists, packs, scenarios, workshop};
use sandtable_tide_of_iron::show as iron;
use ts_rs::{Config, ExportError, TS};

const GENERATED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../sandtable-server/web/generated");

type Export = fn(&Config) -> Result<(), ExportError>;

/// Writes the module `name` from the types listed and all that they mention.
macro_rules! module {
    ($name:literal: $($root:ty),+ $(,)?) => {
        write_module($name, &[$(<$root>::export_all),+])?
    };
}

fn main() -> Result<(), Box<dyn Error>> {
    module!("shell":
        api::Answered, api::Complaint, api::Created, api::Decide, api::GameInfo, api::NewGame,
        api::Opened, api::Listed, api::Undo, api::Upload, api::Preview, api::Compose,
        api::Access, api::EnterRoll, sandtable_core::Hint, api::Coaching, api::PastPoint,
        lists::OpenList, lists::SaveList, lists::StoredList, sandtable_core::OpenedList,
        packs::SavePack, packs::StoredPack,
        companions::NewCompanion, companions::EnterInCompanion, companions::ShownCompanion,
        companions::ListedCompanion, companions::StoredCompanion,
        workshop::AskReview, workshop::AskTypicalOdds, workshop::Edit, workshop::Menus,
        workshop::Review, workshop::TypicalOdds,
        sandtable_core::Modifier,
        sandtable_core::Debrief, sandtable_core::questions::Answer, sandtable_core::questions::Sheet, sandtable_core::Reference,
    );
    {
        use sandtable_app::lab::{BuiltIns, NewRun, RunView};
        module!("lab": NewRun, RunView, BuiltIns);
    }
    module!("editor":
        editor::AskJudgement, editor::AskSide, editor::Judgement, editor::OpenedScenario,
        scenarios::SaveScenario, scenarios::StoredScenario,
    );
    {
        use sandtable_app::positions::{Arrange, AskPositionHint, PlayOut};
        use sandtable_lab::position::{Endings, ShownPosition};
        module!("position": Arrange, AskPositionHint, PlayOut, Endings, ShownPosition);
    }
    module!("archive": sandtable_app::archive::Contents, sandtable_app::archive::Imported);
    {
        use sandtable_server::club_api::{
            Club, HeldLink, Join, NewChallenge, Notice, Proposal, Settings,
        };
        module!("club": Club, HeldLink, Join, NewChallenge, Notice, Proposal, Settings);
    }
    {
        use sandtable_wasm::messages::{Circumstances, Outcome, Task};
        module!("site": Task, Circumstances, Outcome);
    }
    module!("armies": sandtable_army_lists::Sheet, sandtable_army_lists::Menu);
    // One module a game, named by its id: its Scene, Decision, Query, Answer and cue types.
    {
        use sandtable_bolt_action::content::Palette;
        use sandtable_bolt_action::show::{Answer, Cue, Query, Scene};
        module!("bolt-action": Scene, sandtable_bolt_action::model::Decision, Query, Answer, Cue, Palette);
    }
    module!("companion": sandtable_bolt_action::companion::Screen);
    module!("tide-of-iron":
        iron::Scene, iron::Query, iron::Answer, iron::Cue,
        sandtable_tide_of_iron::model::Decision, sandtable_tide_of_iron::Palette,
    );
    Ok(())
}

fn write_module(name: &str, exports: &[Export]) -> Result<(), Box<dyn Error>> {
    let folder = Path::new(GENERATED).join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let config = Config::new().with_out_dir(&folder).with_large_int("number");
    exports.iter().try_for_each(|export| export(&config))?;
    let mut index = Vec::new();
    for entry in fs::read_dir(&folder)? {
        if let Some(file) = entry?.file_name().to_string_lossy().strip_suffix(".ts") {
            index.push(format!("export type * from \"./{file}\";\n"));
        }
    }
    index.sort();
    Ok(fs::write(folder.join("index.ts"), index.concat())?)
}
