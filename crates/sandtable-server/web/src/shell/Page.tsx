import "./page.css";
import type { ComponentChildren } from "preact";
import icon from "../icon.svg";
import { Button } from "./kit/Button";
import { links } from "./route";

export function Brand() {
  return (
    <a class="brand" href={links.start} aria-label="Sandtable: start page">
      <img src={icon} alt="" width="28" height="28" />
      <span>Sandtable</span>
    </a>
  );
}

/** The frame of every page but the game's. */
export function Page({ nav, children }: { nav?: ComponentChildren; children: ComponentChildren }) {
  return (
    <div class="page">
      <header class="bar">
        <Brand />
        <nav>{nav}</nav>
      </header>
      <main>{children}</main>
      <footer>An unofficial fan tool. The names of the games belong to their publishers.</footer>
    </div>
  );
}

/** Stands in for a page that has not loaded, or cannot. */
export function Waiting({ error }: { error: Error | undefined }) {
  if (!error) return <div class="waiting" role="status" aria-label="Loading" />;
  return (
    <Page nav={<a href={links.start}>Start page</a>}>
      <section class="column">
        <h1>This page cannot be shown</h1>
        <p class="alert" role="alert">
          {error.message}
        </p>
        <Button onClick={() => location.reload()}>Try again</Button>
      </section>
    </Page>
  );
}
