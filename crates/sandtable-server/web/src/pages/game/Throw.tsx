import type { Dice, Throw as Due, Passage, Roll, Rolled } from "@generated/shell";
import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import css from "./Throw.module.css";

const FEW_FACES: Record<number, string> = { 1: "its face", 2: "both faces" };

const counted = (dice: number) => (dice === 1 ? "a die" : `${dice} dice`);

/** What to do with the dice, such as "To hit: roll 7 dice, needing 4 or more". */
export function rollInstruction({ purpose, dice }: Roll): string {
  return `${purpose.charAt(0).toUpperCase()}${purpose.slice(1)}: ${words(dice).action}`;
}

function words(dice: Dice): { action: string; question: string } {
  switch (dice.read) {
    case "successes":
      return {
        action: `roll ${counted(dice.dice)}, needing ${dice.need}${dice.need < 6 ? " or more" : ""}`,
        question: "How many succeeded?",
      };
    case "sum":
      return { action: `roll ${counted(dice.dice)}`, question: "What is the total?" };
    case "highest":
      return { action: `roll ${counted(dice.dice)}`, question: "What is the highest?" };
    case "face":
      return { action: "roll a die", question: "What does it show?" };
    case "draw":
      return { action: "draw one without looking", question: "What came out?" };
  }
}

interface Props {
  due: Due;
  report: Passage[];
  onRoll(rolled: Rolled): void;
}

/** Takes the result of real dice. */
export function Throw({ due, report, onRoll }: Props) {
  const { dice } = due.roll;
  // On a phone the report is out of sight, and "To hit" alone does not say who shoots at whom.
  const latest = dice.read === "draw" ? [] : (report.at(-1)?.lines ?? []);
  return (
    <div class={css.throw}>
      {latest.length > 0 && <p>{latest.map(({ text }) => text).join(" ")}</p>}
      <fieldset data-read={dice.read}>
        <legend class="soft">{words(dice).question}</legend>
        {due.outcomes.map(({ reading, label }) => (
          <Button key={reading} onClick={() => onRoll({ reading })}>
            {label}
          </Button>
        ))}
      </fieldset>
      {dice.read !== "draw" && (
        <Faces count={"dice" in dice ? dice.dice : 1} onFaces={(faces) => onRoll({ faces })} />
      )}
      <button type="button" class="text-button" onClick={() => onRoll("automatic")}>
        {dice.read === "draw" ? "Draw" : "Roll"} this one for me
      </button>
    </div>
  );
}

function Faces({ count, onFaces }: { count: number; onFaces(faces: number[]): void }) {
  const [typed, setTyped] = useState("");
  const faces = [...typed.replace(/[\s,]/g, "")].map(Number);
  const fault = faces.some((face) => !(face >= 1 && face <= 6))
    ? "Each die shows 1 to 6."
    : faces.length !== count && `${faces.length} of ${count} typed.`;
  function submit(event: Event) {
    event.preventDefault();
    if (!fault) onFaces(faces);
  }
  return (
    <form class="entry" onSubmit={submit}>
      <input
        aria-label="The faces rolled"
        placeholder={`Or type ${FEW_FACES[count] ?? `all ${count} faces`}`}
        inputMode="numeric"
        autocomplete="off"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <button type="submit" class="button" disabled={!!fault}>
        Enter
      </button>
      {typed && fault && <small class="soft">{fault}</small>}
    </form>
  );
}
