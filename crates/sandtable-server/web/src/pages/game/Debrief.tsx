import type { Brief, Debrief as Reckoned, Side, Swing } from "@generated/shell";
import type { GameApi } from "../../api/game";
import { useLoaded } from "../../api/useLoaded";
import { Alert } from "../../kit/Alert";
import { Dice } from "../../kit/Dice";
import { percent } from "../../kit/percent";
import { SIDES, SideMark } from "../../kit/sides";
import css from "./Debrief.module.css";
import dialogsCss from "./dialogs.module.css";

interface Props {
  server: GameApi;
  brief: Brief;
  /** Shows the table as it was after this many passages of the report. */
  onShow(passages: number): void;
}

/** Points are shown whole, and a handful of figures to a tenth. */
const amount = (value: number) => `${Number(Math.max(0, value).toFixed(value < 20 ? 1 : 0))}`;

/** Each side's expected against actual losses, and the rolls that made the difference. */
export function Debrief({ server, brief, onShow }: Props) {
  const { value: debrief, error } = useLoaded(server.debrief);
  if (error) return <Alert>{error.message}</Alert>;
  if (!debrief) return <p role="status">Going over every roll…</p>;
  const { scale, swings } = debrief;
  return (
    <div class={`${dialogsCss.findings} ${css.debrief}`}>
      {SIDES.map((side) => (
        <Losses key={side} debrief={debrief} side={side} name={brief.sides[side]} />
      ))}
      <h3>The rolls that swung it</h3>
      {swings.length === 0 && <p>No roll put anything at stake.</p>}
      <ol class={css.swings}>
        {swings.map((swing) => (
          <Roll key={swing.input} {...{ swing, debrief, brief, onShow }} />
        ))}
      </ol>
      <p class="soft">
        Expected losses are what the same attacks would have cost on average. {scale.method}
      </p>
    </div>
  );
}

function Losses({
  debrief: { turns, scale },
  side,
  name,
}: {
  debrief: Reckoned;
  side: Side;
  name: string;
}) {
  const total = (key: "expected" | "actual") =>
    turns.reduce((sum, turn) => sum + turn[side][key], 0);
  const all = turns.flatMap((turn) =>
    SIDES.flatMap((each) => [turn[each].expected, turn[each].actual]),
  );
  const tallest = Math.max(1, ...all);
  const bar = (kind: string, value: number) => (
    <i class={css[kind]} style={{ "--share": Math.max(0, value) / tallest }}>
      <small>{amount(value)}</small>
    </i>
  );
  return (
    <figure data-side={side}>
      <figcaption>
        <h3>
          <SideMark side={side} /> {name}
        </h3>
        <span>
          <i class={css.expected} /> expected {amount(total("expected"))}
        </span>
        <b>
          <i class={css.actual} /> lost {amount(total("actual"))} {scale.unit}
        </b>
      </figcaption>
      <ol>
        {turns.map((turn, index) => (
          <li key={index}>
            <div>
              {bar("expected", turn[side].expected)}
              {bar("actual", turn[side].actual)}
            </div>
            {index === 0 && `${scale.turn} `}
            {index + 1}
          </li>
        ))}
      </ol>
    </figure>
  );
}

function Roll({
  swing,
  debrief,
  brief,
  onShow,
}: Omit<Props, "server"> & { swing: Swing; debrief: Reckoned }) {
  const { favoured, lines } = swing;
  const dice = lines[0]?.dice;
  return (
    <li class={dialogsCss.finding} data-side={favoured}>
      <p class="eyebrow">
        {debrief.scale.turn} {swing.turn} · worth {amount(swing.worth)} {debrief.scale.unit} to{" "}
        {brief.sides[favoured]}
      </p>
      <p class="soft">{swing.occasion}</p>
      <p>
        {lines
          .slice(0, 3)
          .filter(({ tone }) => tone === "detail" || tone === "notable")
          .map(({ text }) => text)
          .join(" ")}
      </p>
      <footer>
        {dice && <Dice thrown={dice} />}
        <span>{percent(swing.chance)} to go this well for them</span>
        <button type="button" class="text-button" onClick={() => onShow(swing.input)}>
          Show on the table
        </button>
      </footer>
    </li>
  );
}
