/** What each kind of thing looks like before it is kept, and the ways to keep it. */

import type { Offer } from "@generated/shell";
import type { ComponentChildren } from "preact";
import { ApiError, api, BAD_REQUEST } from "../../api/client";
import { StillBoard } from "../../games/GameBoard";
import { SIDES, SideMark } from "../../kit/sides";
import { NO_LIMITS, openList as readList, sheetOf } from "../../shared/lists/lists";
import { Changes } from "../../shared/rules/Changes";
import { AS_RECORDED } from "../../shared/rules/switches";
import type { Shared } from "../../shared/sharing/link";
import { arrange, editScenario, openList, openPack, playScenario, type Received } from "./keep";
import css from "./received.module.css";

export interface Preview {
  shown: ComponentChildren;
  /** The first is the likeliest. */
  actions: [label: string, act: (received: Received) => Promise<void>][];
}

/** Each asks the app to read the thing, and fails if it cannot. None stores anything. */
export const PREVIEWS: Record<Shared["kind"], (shared: Shared) => Promise<Preview>> = {
  async scenario({ text, rules }) {
    const edit: Preview["actions"][0] = ["Keep it, and open it in the Editor", editScenario];
    try {
      const offer = await api.offer({ source: { scenario_file: text }, rules });
      return {
        shown: <Battle offer={offer} />,
        actions: [["Keep it, and play", playScenario], edit],
      };
    } catch (thrown) {
      const { status, message } = ApiError.from(thrown);
      if (status !== BAD_REQUEST) throw thrown;
      const shown = <p class={`notice ${css.lines}`}>{`It cannot be played yet:\n${message}`}</p>;
      return { shown, actions: [edit] };
    }
  },

  board: async ({ text }) => ({
    shown: <pre class={css.file}>{text}</pre>,
    actions: [["Keep it, and open it in the Editor", editScenario]],
  }),

  async list({ game, text, rules, limits: { points, event } = NO_LIMITS }) {
    const list = await readList(game, { text }, rules, { points, event: event?.text ?? null });
    return {
      shown: (
        <>
          <b>{list.summary}</b>
          <pre class={css.list}>{sheetOf(list).post}</pre>
        </>
      ),
      actions: [["Keep it, and open it in Armies", (received) => openList(received, list.summary)]],
    };
  },

  async pack({ game, title, text, rules }) {
    const packs = [...(rules.packs ?? []), { name: title, text }];
    const { own_rules, changes } = (await api.reference(game, { ...rules, packs })).amendments;
    const shown = (
      <>
        {own_rules.map(({ id, title, text }) => (
          <p key={id}>
            <b>{title}.</b> {text}
          </p>
        ))}
        <Changes changes={changes} />
      </>
    );
    return { shown, actions: [["Keep it, and open it in the Workshop", openPack]] };
  },

  async position({ text }) {
    const offer = await api.offer({ source: { record: text }, rules: AS_RECORDED });
    return { shown: <Battle offer={offer} />, actions: [["Open the position", arrange]] };
  },
};

function Battle({ offer: { game, source, brief, picture } }: { offer: Offer }) {
  return (
    <>
      <p>{"record" in source ? picture.progress : brief.summary}</p>
      <div class={css.still}>
        <StillBoard game={game} scene={picture.scene} brief={brief} />
      </div>
      {SIDES.map((side) => (
        <p key={side}>
          <SideMark side={side} /> <b>{brief.sides[side]}</b>: {brief.forces[side]}
        </p>
      ))}
    </>
  );
}
