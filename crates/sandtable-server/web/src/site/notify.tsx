import { render } from "preact";
import { Button } from "../kit/Button";
import css from "./notify.module.css";

/** Says something about the site as a whole, over any page, until it is dismissed. */
export function notify(role: "alert" | "status", text: string): void {
  const place = document.body.appendChild(document.createElement("div"));
  render(
    <aside class={`${role === "alert" ? "alert" : "notice"} ${css.banner}`}>
      <p role={role}>{text}</p>
      <Button onClick={() => place.remove()}>Dismiss</Button>
    </aside>,
    place,
  );
}
