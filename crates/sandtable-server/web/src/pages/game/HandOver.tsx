import type { Brief, Side } from "@generated/shell";
import { Button } from "../../kit/Button";
import { links } from "../../kit/route";
import { SideMark } from "../../kit/sides";
import { dropSecondPress } from "../../kit/slips";
import css from "./HandOver.module.css";

/** Covers the whole game until the next player has the screen. */
export function HandOver({ side, brief, onReady }: { side: Side; brief: Brief; onReady(): void }) {
  const name = brief.sides[side];
  return (
    <main
      class={css.handOver}
      data-state="covered"
      data-side={side}
      onClickCapture={dropSecondPress}
    >
      <p class="eyebrow">Pass the screen</p>
      <h1>
        <SideMark side={side} /> {name} to play
      </h1>
      <p>What comes next is for one pair of eyes.</p>
      <Button kind="primary" onClick={onReady}>
        Show the table to {name}
      </Button>
      <a href={links.start}>Leave (the game is saved)</a>
    </main>
  );
}
